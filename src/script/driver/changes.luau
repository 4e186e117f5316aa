-- For the audit: where two states differ, and what in one cannot be copied.

-- Entries compared in the present game. The audit stops watching a game that has cost too many.
local work = 0

local function path_to(path, key)
	return if type(key) == "string" then `{path}.{key}` else `{path}[{words(key, 1)}]`
end

local function is_reordered(before, after)
	if #before < 2 or #before ~= #after then
		return false
	end
	local counts = {}
	for index = 1, #before do
		local was, is = words(before[index], 3), words(after[index], 3)
		counts[was] = (counts[was] or 0) + 1
		counts[is] = (counts[is] or 0) - 1
	end
	for _, count in counts do
		if count ~= 0 then
			return false
		end
	end
	return true
end

-- The keys down to a value that differs, the innermost first. A list that was only sorted does not differ.
local function differing_keys(before, after, seen)
	if rawequal(before, after) or before ~= before and after ~= after then
		return nil
	elseif not is_pair_of_tables(before, after) then
		return {}
	elseif seen[before] then
		return nil
	end
	seen[before] = true
	local is_sorted = nil
	for key, value in next, before do
		work += 1
		local keys = differing_keys(value, rawget(after, key), seen)
		if keys and type(key) == "number" and is_sorted == nil then
			is_sorted = is_reordered(before, after)
		end
		if keys and not (is_sorted and type(key) == "number") then
			table.insert(keys, key)
			return keys
		end
	end
	for key in next, after do
		if rawget(before, key) == nil then
			return { key }
		end
	end
	return nil
end

-- `state.hands[2]`, or nil.
local function change_between(before, after)
	local keys = differing_keys(before, after, {})
	local path = keys and "state"
	for index = if keys then #keys else 0, 1, -1 do
		path = path_to(path, keys[index])
	end
	return path
end

-- Calls `visit` with each table of a state, its path, and whether copies of the state share it.
local function each_table(state, visit)
	local seen = {}
	local function walk(value, path, is_shared)
		seen[value] = true
		is_shared = is_shared or table.isfrozen(value)
		visit(value, path, is_shared)
		for key, inner in next, value do
			work += 1
			if type(inner) == "table" and not seen[inner] then
				walk(inner, path_to(path, key), is_shared)
			end
		end
	end
	walk(state, "state", false)
end

-- Something in the state that a copy would share, in words.
local function uncopyable(state)
	local found = nil
	each_table(state, function(value, path, is_shared)
		if is_shared and not table.isfrozen(value) then
			found = found or tr(`{path} lies inside a frozen table`, `{path} が、凍結されたテーブルの中にあります`)
		end
		for key, inner in next, value do
			if type(inner) == "function" then
				found = found or tr(
					`{path_to(path, key)} is a function ({location_of(inner)}), which may hold locals of its own`,
					`{path_to(path, key)} は関数（{location_of(inner)}）で、独自のローカル変数を持っている可能性があります`
				)
			elseif type(inner) == "buffer" then
				found = found or tr(`{path_to(path, key)} is a buffer`, `{path_to(path, key)} は buffer です`)
			end
		end
	end)
	return found
end

-- The path of a table that has tables or functions for keys, and whether any of those keys can change.
local function keyed_by_tables(state)
	local found, can_change = nil, false
	each_table(state, function(value, path)
		for key in next, value do
			if type(key) == "table" or type(key) == "function" then
				found = found or path
				can_change = can_change or type(key) == "table" and not table.isfrozen(key)
			end
		end
	end)
	return found, can_change
end
