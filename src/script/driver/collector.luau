-- When garbage is collected.
--
-- A collection frees the removed keys of a table, which changes the order that later keys come in. Luau paces its
-- collector by the clock, so left alone it would make games unrepeatable. It is held off, and run between games
-- and at fixed counts of moves. Only a game that makes more garbage than the headroom meets Luau's own pace.

local HEADROOM_KB = 32 * 1024
local MOVES_BETWEEN = 10000

local live_kb, moves_since = gcinfo(), 0
-- Its one entry goes when Luau collects by itself.
local canary = setmetatable({}, { __mode = "v" })

local function collect()
	-- The headroom is given as a percentage of what turns out to be alive, so a wrong guess needs a second go.
	repeat
		local expected = live_kb
		collect_with_goal(350 + 100 * HEADROOM_KB // expected)
		live_kb = gcinfo()
	until live_kb >= 0.75 * expected and live_kb <= 1.5 * expected
	canary[1], moves_since = {}, 0
end

local function between_games()
	if not canary[1] or gcinfo() > 2 * live_kb then
		collect()
	end
	moves_since = 0
end

local function count_moves(count)
	if moves_since >= MOVES_BETWEEN then
		collect()
	end
	moves_since += count
end
