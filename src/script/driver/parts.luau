-- Some sample games, and the named parts of their states, for `doubts.luau`.
--
-- A part is what `face_up` can name: `row`, `hands` or `players.hand`. Where there is one for each seat, each seat's
-- is a part by itself.

-- `cards` are the tables that chance has taken from lists. Each is one whole, whatever its fields.
local samples = { cards = setmetatable({}, { __mode = "k" }) }
do
	local GAMES, MOST_MOVES, MOST_POSITIONS = 12, 400, 240
	-- The positions that are kept of a game: each of its first, and then fewer and fewer.
	local FIRST_POSITIONS = 12
	-- Values in all the states that are kept.
	local MOST_VALUES = 60000
	local MOST_NAMES, DEPTH = 2, 4

	local function size_of(state)
		local size = 0
		each_table(state, function(value, _, is_shared)
			size += if is_shared then 0 else #value + 4
		end)
		return size
	end

	-- Adds to `sample.positions` copies from one more game, each with the move that was made. Every other game is played
	-- at random, and the rest by `sample.agents`. It says whether more games are wanted.
	function samples.add_game(sample)
		sample.games += 1
		local luck, budget = stream(sample.games), sample.size + MOST_VALUES / GAMES
		local agent = if sample.games % 2 == 0 then sample.agents[sample.games // 2 % #sample.agents + 1] else random_agent
		survives(function()
			local node = driver.start(sample.rules, luck())
			for moves = 1, if node.seat then MOST_MOVES else 0 do
				local index = agent(node, luck)
				if luck() * moves < FIRST_POSITIONS then
					table.insert(sample.positions, { node = driver.clone(node), index = index })
					sample.size += size_of(node.state)
				end
				driver.step(node, index, luck())
				if not node.seat or sample.size > budget and moves > FIRST_POSITIONS then
					break
				end
			end
		end)
		return sample.games < GAMES or sample.games < 4 * GAMES and #sample.positions < MOST_POSITIONS and sample.size < MOST_VALUES
	end

	-- From the values that one part takes: whether it has an entry for each seat, or named fields, or is one whole.
	local function shape_of(values, players, piles, names, is_under_a_seat)
		local top, uses, tables, are_seats, are_names = 0, {}, 0, not is_under_a_seat, names < MOST_NAMES
		for _, value in values do
			tables += if is_mutable(value) then 1 else 0
			are_seats = are_seats and not piles[value] and not samples.cards[value]
			are_names = are_names and not samples.cards[value]
			for key in next, if is_mutable(value) then value else {} do
				are_seats = are_seats and type(key) == "number" and key >= 1 and key <= players
				are_names = are_names and type(key) == "string"
				top, uses[key] = if are_seats then math.max(top, key) else top, (uses[key] or 0) + 1
			end
		end
		local function inside(only)
			local inner = {}
			for _, value in values do
				for key, entry in next, if is_mutable(value) then value else {} do
					inner[#inner + 1] = if only == nil or key == only then entry else nil
				end
			end
			return inner
		end
		-- The last seat's pick may never be stored.
		if names > 0 and are_seats and top >= math.max(1, players - 1) then
			return { each_seat = shape_of(inside(nil), players, piles, names, true) }
		end
		local fields, has_fixed_field = {}, false
		for key, count in uses do
			has_fixed_field = has_fixed_field or count == tables
			fields[key] = (are_names or names == 0) and shape_of(inside(key), players, piles, names + 1, is_under_a_seat) or nil
		end
		return if names == 0 or are_names and has_fixed_field then { fields = fields } else {}
	end

	-- Each has its `name`, its `path`, and the `seat` that it lies under. `piles` are lists that chance drew from.
	function samples.parts(states, players, piles)
		local parts = {}
		local function add(shape, name, path, seat)
			for other = 1, if shape.each_seat then players else 0 do
				add(shape.each_seat, name, extended(path, other), other)
			end
			for key, inner in shape.fields or {} do
				add(inner, if name then `{name}.{key}` else tostring(key), extended(path, key), seat)
			end
			if not shape.each_seat and not shape.fields then
				table.insert(parts, { name = name, path = path, seat = seat })
			end
		end
		add(shape_of(states, players, piles, 0, false), nil, {}, nil)
		table.sort(parts, function(a, b) return words(a.path) < words(b.path) end)
		return parts
	end

	function samples.text(value)
		return words(value, DEPTH)
	end

	-- The parts that are not the same in two states.
	function samples.differing(parts, a, b)
		local found = {}
		for _, part in parts do
			local is_same = samples.text(value_at(a, part.path)) == samples.text(value_at(b, part.path))
			found[#found + 1] = if is_same then nil else part
		end
		return found
	end

	-- Runs `work` with chance from `numbers`. It gives the items that chance took from lists, by their texts, and those
	-- of the lists that have shrunk, as `lab.draw` makes them.
	local function watching_chance(numbers, work)
		local items, sizes = {}, {}
		function context.on_item(list, item)
			items[samples.text(item)], sizes[list] = true, sizes[list] or #list
			samples.cards[item] = is_mutable(item) or nil
		end
		step, source = { {} }, numbers
		local ok, problem = pcall(work)
		context.on_item = nil
		local piles = {}
		for list, size in sizes do
			piles[list] = #list < size or nil
		end
		return if ok then items else error(problem, 0), piles
	end

	-- A copy of the node after a move, the items that chance took in it, and the piles that they came from.
	function samples.after(node, index, seed)
		local next_node = driver.clone(node)
		local items, piles = watching_chance(numbers_of(seed), function()
			driver.step(next_node, index, if ASKS then seed else STEERED)
		end)
		return next_node, items, piles
	end

	-- A new game, with its number of `draws`, and the `piles` that were drawn from. `changed` gives
	-- other numbers for some of the draws.
	function samples.set_up(rules, seed, changed)
		local node, draws = nil, 0
		local function numbers()
			draws += 1
			return changed[draws] or random(seed, draws)
		end
		local _, piles = watching_chance(numbers, function()
			node = driver.start(rules, STEERED)
		end)
		return { node = node, draws = draws, piles = piles }
	end

	-- Whether the legal moves are others with this value at the path.
	function samples.changes_moves(node, path, value)
		local changed = copy_node(node)
		local holder = value_at(changed.state, path, #path - 1)
		if node.asking or not is_mutable(holder) then
			return false
		end
		rawset(holder, path[#path], if is_mutable(value) then copy(value, {}) else value)
		return survives(settle, changed) and (changed.seat ~= node.seat or options_words(changed) ~= options_words(node))
	end
end
