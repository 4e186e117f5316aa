-- What a seat knows of a state: all but what `hide` writes, whether or not that changes the value.
--
-- Luau's table functions ignore metatables, so writes cannot simply be intercepted. They are found by running `hide`
-- on copies. Every copy is of a guess, so nothing that is found can rest on the truth.

-- In what a seat knows, a value that it cannot see. As a key, it says that the table may have other keys too.
local HIDDEN = table.freeze({})

local function is_pair_of_tables(a, b)
	return type(a) == "table" and type(b) == "table"
end

local function is_mutable(value)
	return type(value) == "table" and not table.isfrozen(value)
end

-- A path is the list of keys from the state down to a value.
local function value_at(value, path, length)
	for index = 1, length or #path do
		if type(value) ~= "table" then
			return nil
		end
		value = rawget(value, path[index])
	end
	return value
end

local function extended(path, key)
	local longer = table.clone(path)
	table.insert(longer, key)
	return longer
end

local function paths_of_tables(state)
	local paths, seen = { {} }, { [state] = true }
	for _, path in ipairs(paths) do
		for key, value in next, value_at(state, path) do
			if is_mutable(value) and not seen[value] then
				seen[value] = true
				table.insert(paths, extended(path, key))
			end
		end
	end
	return paths
end

-- Runs script code that may refuse a state which cannot be. An error of the lab's own, such as the time limit, stands.
local function survives(...)
	local ok, problem = pcall(...)
	set_seed(-1)
	if not ok and type(problem) ~= "string" then
		error(problem, 0)
	end
	return ok
end

local known_to
do
	local GUESSES, TRIES = 12, 4

	local function seed_of(number)
		return random(0.5, number)
	end

	-- The state after `prepare` and then `hide` on a copy, or nil if `hide` fails.
	local function hidden_again(guess, seat, seed, prepare)
		local probe = copy_node(guess)
		prepare(probe.state)
		return if survives(hide_state, probe, seat, seed) then probe.state else nil
	end

	local function mark(known, path, key)
		local holder = value_at(known, path)
		if is_mutable(holder) then
			rawset(holder, key, HIDDEN)
		end
	end

	local function mark_differences(known, other, seen)
		seen[known] = true
		local has_other_keys = false
		for key, value in next, known do
			local guessed = rawget(other, key)
			has_other_keys = has_other_keys or guessed == nil and type(key) == "number"
			if is_mutable(value) and type(guessed) == "table" then
				if not seen[value] then
					mark_differences(value, guessed, seen)
				end
			elseif not rawequal(value, guessed) and value == value then
				rawset(known, key, HIDDEN)
			end
		end
		for key in next, other do
			if rawget(known, key) == nil then
				has_other_keys = true
				rawset(known, if type(key) == "string" then key else HIDDEN, HIDDEN)
			end
		end
		if has_other_keys then
			rawset(known, HIDDEN, HIDDEN)
		end
	end

	-- Marks the piles that the helpers say they deal again, and the absent keys that `hide` sets to nil. It gives the
	-- paths of the tables that `hide` replaces, and then of the rest.
	local function mark_observed_writes(known, guess, seat)
		local paths, tables, path_of = paths_of_tables(guess.state), {}, {}
		local spy = { __newindex = function(holder, key, value)
			rawset(holder, key, value)
			if value == nil and type(key) == "string" then
				mark(known, path_of[holder], key)
			end
		end }
		context.on_dealt_again = function(pile, first)
			for place = first, if path_of[pile] then #pile else 0 do
				mark(known, path_of[pile], place)
			end
		end
		local after = hidden_again(guess, seat, seed_of(0), function(state)
			for index, path in paths do
				tables[index] = value_at(state, path)
				path_of[tables[index]] = path
				if not getmetatable(tables[index]) then
					setmetatable(tables[index], spy)
				end
			end
		end)
		context.on_dealt_again = nil
		local replaced, kept = {}, {}
		for index, path in paths do
			table.insert(if rawequal(value_at(after, path), tables[index]) then kept else replaced, path)
		end
		return replaced, kept
	end

	-- Adds to `found` those of `paths` that `hide` writes into. It fails on a frozen table, so they are found by halving.
	local function find_written(guess, seat, paths, found)
		local function freeze(state)
			for _, path in paths do
				pcall(table.freeze, value_at(state, path))
			end
		end
		if #paths == 0 or hidden_again(guess, seat, seed_of(0), freeze) then
			return
		elseif #paths == 1 then
			table.insert(found, paths[1])
			return
		end
		local half = #paths // 2
		find_written(guess, seat, table.move(paths, 1, half, 1, {}), found)
		find_written(guess, seat, table.move(paths, half + 1, #paths, 1, {}), found)
	end

	local function altered(value)
		local kind = type(value)
		return if kind == "boolean" then not value
			elseif kind == "number" then value + 1
			elseif kind == "string" then value .. "'"
			elseif kind == "table" then table.freeze(table.clone(value))
			else nil
	end

	-- Whether `hide` puts this value back whenever another is there in its place.
	local function is_rewritten(guess, seat, path, key, value)
		local function alter(state)
			rawset(value_at(state, path), key, altered(value))
		end
		for try = 1, TRIES do
			if not rawequal(value_at(hidden_again(guess, seat, seed_of(try), alter), extended(path, key)), value) then
				return false
			end
		end
		return true
	end

	-- A copy of the state, with HIDDEN for all that the seat cannot see.
	function known_to(node, seat)
		if not node.game.hide then
			return copy(node.state, {})
		end
		local guess = copy_node(node)
		hide_state(guess, seat, seed_of(0))
		local known = copy(guess.state, {})
		for number = 1, GUESSES do
			local other = copy_node(guess)
			hide_state(other, seat, seed_of(number))
			mark_differences(known, other.state, {})
		end
		local written, others = mark_observed_writes(known, guess, seat)
		find_written(guess, seat, others, written)
		for _, path in written do
			local holder = value_at(known, path)
			for key, value in next, if is_mutable(holder) then holder else {} do
				if value ~= HIDDEN and not is_mutable(value) and is_rewritten(guess, seat, path, key, value) then
					rawset(holder, key, HIDDEN)
				end
			end
		end
		return known
	end
end

-- Whether a seat that knows this could be in that state.
local function fits(known, state, seen)
	if known == HIDDEN or rawequal(known, state) or seen[known or false] then
		return true
	elseif not is_pair_of_tables(known, state) then
		return known ~= known and state ~= state
	end
	seen[known] = true
	for key, value in next, known do
		if not fits(value, rawget(state, key), seen) then
			return false
		end
	end
	for key in next, state do
		if rawget(known, key) == nil and not rawget(known, HIDDEN) then
			return false
		end
	end
	return true
end
