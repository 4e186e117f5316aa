-- The rules and the abstraction that positions are expanded under.
--
-- A field that the abstraction leaves out is absent from the state, whose metatable hears of every use of it. On a line
-- that only keeps its books, such as `state.round += 1`, a stand-in does. Any other use is an obstacle.

-- What the present move has done to such fields.
local stand_ins = {}

local LEAVES_OUT = {}

function LEAVES_OUT.__index(_, field)
	if type(field) ~= "string" or setting.fields[field] then
		return nil
	end
	local lines = setting.bookkeeping[field]
	if not lines or not lines[lent.debug.info(2, "l")] then
		obstruct("field", field)
	elseif stand_ins[field] == nil then
		local first = setting.first_state[field]
		stand_ins[field] = if type(first) == "table" then copy(first, {}) else first
	end
	return stand_ins[field]
end

function LEAVES_OUT.__newindex(state, field, value)
	if type(field) ~= "string" or setting.fields[field] then
		rawset(state, field, value)
	else
		stand_ins[field] = value
	end
end

function LEAVES_OUT.__iter()
	error("the rules loop over the whole state", 0)
end

local function unfit_sides()
	obstruct("unfit", tr(
		"it does not always have the same two teams. Only a game of two fixed sides, or of one, can be solved",
		"チームが2つに固定されていません。解けるのは、2つの決まった陣営のゲームか、1陣営のゲームだけです"
	))
end

-- The seats on seat 1's side as a set, and the teams' names, in a game that is over.
local function teams_of(node)
	local first, names = 0, {}
	for seat = 1, node.rules.players do
		local name = driver.team(node, seat)
		names[#names + 1] = if table.find(names, name) then nil else name
		first += if name == names[1] then 2 ^ (seat - 1) else 0
	end
	return if #names == 2 then first else unfit_sides(), names
end

local LONGEST_SAMPLE = 1000

-- Calls `visit` with the node at each decision of a random game, and at its end.
local function play_at_random(rules, seed, visit)
	local luck = inner.stream(seed)
	local node = driver.start(rules, luck())
	for _ = 1, LONGEST_SAMPLE do
		visit(node)
		if not node.seat then
			break
		end
		driver.step(node, math.floor(luck() * #node.moves) + 1, luck())
	end
	return node
end

local function find_sides(game, rules)
	local players = rules.players
	if players == 1 and not game.winners then
		obstruct("unfit", tr(
			"it has a score, but nothing to win. Add `winners`, which says whether the score is high enough",
			"得点はありますが、勝ち負けがありません。得点が十分かどうかを返す `winners` を加えてください"
		))
	elseif players == 1 or game.cooperative then
		return 2 ^ players - 1, {}
	elseif game.team then
		local node = play_at_random(rules, 0.5, function() end)
		return teams_of(if node.seat then unfit_sides() else node)
	elseif players > 2 then
		obstruct("unfit", tr(
			`it has {players} sides. With three or more, what is best rests on who helps whom, so there is no one answer`,
			`陣営が{players}つあります。3陣営以上では、誰が誰を助けるかで最善手が変わるため、答えが1つに決まりません`
		))
	end
	return 1, {}
end

-- `abstraction` has its `fields` unless it keeps them all, its `piles`, and the lines of each field's `bookkeeping`.
function solver.prepare(rules, abstraction)
	setting = nil
	local first_side, teams = find_sides(driver.declare(), rules)
	local first = driver.start(rules, 0.5)
	local game, piles = first.game, {}
	for index, path in abstraction.piles do
		piles[index] = string.split(path, "\n")
	end
	setting = {
		game = game,
		rules = rules,
		events = first.events,
		constants = constants(game, rules),
		first_state = first.state,
		fields = not getmetatable(first.state) and abstraction.fields or nil,
		bookkeeping = abstraction.bookkeeping,
		piles = piles,
		finds_piles = abstraction.fields ~= nil,
		first_side = first_side,
	}
	return first_side, teams
end
