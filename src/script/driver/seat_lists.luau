-- Which lists of the state have an entry for each seat: those that `setup` makes as long as the table, at every size
-- of table. At any one size, a pile may be as long by accident.

-- For each set of rules, the state's keys: `true` for such a list, and a table of the same for a table of them.
local seat_lists = setmetatable({}, { __mode = "k" })

do
	-- A list's length may be left to chance.
	local SETUPS = 4

	local function mark_lists(marks, state, players, depth)
		for key, value in next, state do
			if type(value) == "table" and #value == 0 and depth > 1 and type(marks[key]) ~= "boolean" then
				marks[key] = mark_lists(marks[key] or {}, value, players, depth - 1)
			elseif type(value) == "table" then
				marks[key] = #value == players and (marks[key] == nil or marks[key] == true)
			end
		end
		return marks
	end

	function driver.has_seat_lists(rules)
		return seat_lists[rules] ~= nil
	end

	function driver.find_seat_lists(rules, players)
		seat_lists[rules] = seat_lists[rules] or {}
		local resized = table.clone(rules)
		resized.players = players
		table.freeze(resized)
		for number = 1, SETUPS do
			mark_lists(seat_lists[rules], driver.start(resized, stream(number)()).state, players, 2)
		end
	end
end
