-- Finds the parts of a state that may be secret although `hide` does not say so.
--
-- With no `hide`, they are what chance deals in `setup`, drawn cards kept under a seat, and picks that wait to be shown.
-- With or without, so is the order of a list that chance lays out and that is used up from one end. A doubt is settled
-- by `hide`, by `face_up`, by a feature that gives the part, or by its changing every seat's legal moves.
--
-- A doubt has the `part`, and its `kind`: "dealt", "drawn", "pick" or "order".

local find_doubts
do
	local SETUPS, MOST_DRAWS = 3, 40
	-- Near 0 and 1 lie the rarest outcomes.
	local OTHER_NUMBERS = { 1e-9, 1 - 1e-9, 0.5 }
	local OTHER_VALUES = 3
	-- A list is used up from one end if this many moves took from there, and they were this share of all that took any.
	local FEWEST_TAKEN, SHARE_FROM_END, SHORTEST_LIST = 5, 0.75, 3
	local text = samples.text

	local function is_face_up(game, name)
		for _, listed in game.face_up or {} do
			if string.find(`{name}.`, `{listed}.`, 1, true) == 1 then
				return true
			end
		end
		return false
	end

	local function length(value)
		return if type(value) == "table" then #value elseif value == nil then -2 else -1
	end

	-- Features hold only what the deciding seat sees, so one that is just this part says that it is seen.
	local function is_a_feature(game, part, positions)
		for _, entry in game.features or {} do
			local is_same = true
			for _, position in positions do
				local node = position.node
				local value = value_at(node.state, part.path)
				value = if type(value) == "boolean" then as_number(value) else value
				is_same = is_same and value ~= nil and try_feature(entry, node.state, node.seat, node.rules) == value
			end
			if is_same then
				return true
			end
		end
		return false
	end

	-- Whether every seat that decides has other legal moves, at some time, when the part is otherwise. Lists are
	-- swapped only for others as long, since the size of a pile is no secret.
	local function changes_every_seats_moves(part, positions, states)
		local by_length, is_changed = {}, {}
		for _, state in states do
			local value = value_at(state, part.path)
			by_length[length(value)] = by_length[length(value)] or {}
			table.insert(by_length[length(value)], { value })
		end
		local luck = stream(0.25)
		for _, position in positions do
			local node = position.node
			local others = by_length[length(value_at(node.state, part.path))]
			for _ = 1, if is_changed[node.seat] then 0 else OTHER_VALUES do
				local other = others[math.floor(luck() * #others) + 1][1]
				is_changed[node.seat] = is_changed[node.seat] or samples.changes_moves(node, part.path, other)
			end
		end
		for _, changed in is_changed do
			if not changed then
				return false
			end
		end
		return true
	end

	-- Pairs of new games that differ in one use of chance.
	local function paired_setups(rules)
		local found = {}
		for seed = 1, SETUPS do
			local first = { draws = 0 }
			survives(function()
				first = samples.set_up(rules, seed, {})
			end)
			for draw = 1, math.min(first.draws, MOST_DRAWS) do
				-- Spread over all the draws, with the first and the last among them.
				local at = math.round(1 + (draw - 1) * math.max(1, (first.draws - 1) / (MOST_DRAWS - 1)))
				for _, number in OTHER_NUMBERS do
					survives(function()
						table.insert(found, { first, samples.set_up(rules, seed, { [at] = number }) })
					end)
				end
			end
		end
		return found
	end

	local function contents(list)
		local items = {}
		for place = 1, length(list) do
			items[place] = text(list[place])
		end
		table.sort(items)
		return table.concat(items, "\n")
	end

	-- What is left of a pile that `setup` drew from follows from what was drawn. Nor does the order of a pile matter if
	-- `play` draws from it at random.
	local function is_harmless_pile(study, part, a, b)
		local pile = value_at(a.state, part.path)
		return study.piles[pile or false] or study.is_a_pile(part) and contents(pile) == contents(value_at(b.state, part.path))
	end

	-- A part that changes only together with the start player or a settled part, as hit points do with a character, is known.
	local function note_dealt(study)
		for _, pair in study.setups do
			local a, b, unsettled = pair[1].node, pair[2].node, {}
			local is_shown = a.seat ~= b.seat
			for _, part in samples.differing(study.parts, a.state, b.state) do
				if not is_harmless_pile(study, part, a, b) then
					is_shown = is_shown or study.is_settled(part)
					table.insert(unsettled, part)
				end
			end
			for _, part in if is_shown then {} else unsettled do
				study.doubt(part, "dealt")
			end
		end
	end

	-- Whether this value holds a card that `old` lacked: one of the `items` just drawn, or anything new at a list's end.
	local function keeps_a_card(old, new, items)
		if not is_mutable(new) then
			return items[text(new)] ~= nil
		elseif items[text(new)] or #new > math.max(length(old), 0) then
			return true
		end
		for key, value in next, if #new < length(old) and #new > 0 then {} else new do
			local is_new = type(old) ~= "table" or text(rawget(old, key)) ~= text(value)
			if is_new and (items[text(value)] or type(key) == "string" and items[key]) then
				return true
			end
		end
		return false
	end

	local function note_drawn(study)
		local keeps, is_a_count = {}, {}
		for _, position in study.positions do
			local before, after = position.node.state, position.outcomes[1].state
			for _, part in samples.differing(study.parts, after, position.outcomes[2].state) do
				local old, new = value_at(before, part.path), value_at(after, part.path)
				if part.seat and keeps_a_card(old, new, position.items) then
					keeps[part] = true
				elseif type(new) == "number" and new ~= old then
					-- Such as a score, which may equal the first card that is added to it.
					is_a_count[part.name] = true
				end
			end
		end
		for _, part in study.parts do
			if keeps[part] and not is_a_count[part.name] and not study.is_settled(part) then
				study.doubt(part, "drawn")
			end
		end
	end

	local function holds_move(value, move)
		for _, field in if type(move) == "table" then move else {} do
			if text(field) == text(value) then
				return true
			end
		end
		return text(value) == text(move) or length(value) > 0 and text(value[#value]) == text(move)
	end

	local function has_same_scores(a, b)
		for seat = 1, a.rules.players do
			if driver.score(a, seat) ~= driver.score(b, seat) then
				return false
			end
		end
		return true
	end

	-- Plays the other seats' next moves alike in two games that differ by one pick. It says whether the pick then has
	-- its effect, and whether it is gone.
	local function follow_pick(study, a, b, picker, pick, differing)
		for number = 1, a.rules.players - 1 do
			if a.seat ~= b.seat or not a.seat or a.seat == picker or options_words(a) ~= options_words(b) then
				break
			end
			local index = random_agent(a, study.luck)
			a, b = samples.after(a, index, number / 100), (samples.after(b, index, number / 100))
			local now = samples.differing(study.parts, a.state, b.state)
			local has_effect = a.seat ~= b.seat or not has_same_scores(a, b) or not a.seat and driver.winners(a) ~= driver.winners(b)
			for _, part in now do
				has_effect = has_effect or not table.find(differing, part)
			end
			if has_effect then
				return true, not a.seat or not table.find(now, pick)
			end
		end
		return false, false
	end

	-- Tries two moves in one position. The script may say that they are secret picks. Otherwise they are if they are only
	-- recorded, and have their effect when another seat has chosen.
	local function compare_moves(study, position, found)
		local node, a, other_index = position.node, position.outcomes[1], position.index % #position.node.moves + 1
		local b = #node.moves > 1 and a.seat and a.seat ~= node.seat and samples.after(node, other_index, position.seed)
		local differing = b and b.seat == a.seat and samples.differing(study.parts, a.state, b.state) or {}
		local is_only_recorded = #differing > 0 and has_same_scores(a, b)
		local is_declared = is_only_recorded and driver.secret(node, position.index)
		-- The last pick shows them all, and so changes what the others have.
		for _, part in if is_declared then samples.differing(study.parts, node.state, a.state) else {} do
			is_declared = is_declared and (part.seat or node.seat) == node.seat
		end
		for _, part in differing do
			is_only_recorded = is_only_recorded and (part.seat == node.seat or #differing == 1)
		end
		for _, part in differing do
			local holds_each = holds_move(value_at(a.state, part.path), node.moves[position.index])
				and holds_move(value_at(b.state, part.path), node.moves[other_index])
			if is_declared then
				found.waits[part] = { differing = differing, is_declared = true }
			elseif not holds_each then
				-- Such as a heap of stones, which now and then is as large as the move.
				found.is_no_record[part] = true
			elseif not is_only_recorded then
				found.acts_at_once[part] = true
			elseif part.seat == node.seat or options_words(a) == options_words(node) then
				local has_effect, is_gone = follow_pick(study, a, b, node.seat, part, differing)
				if has_effect then
					found.waits[part] = found.waits[part] or { differing = differing }
					found.waits[part].is_gone = found.waits[part].is_gone or is_gone
				end
			end
		end
	end

	local function note_picks(study)
		local found = { waits = {}, acts_at_once = {}, is_no_record = {} }
		for _, position in study.positions do
			survives(compare_moves, study, position, found)
		end
		for _, pick in study.parts do
			local wait = found.waits[pick]
			local is_pick = wait
				and (wait.is_declared or not found.is_no_record[pick] and (wait.is_gone or not found.acts_at_once[pick]))
			if is_pick and not study.is_settled(pick) then
				-- A card that has left a hand gives the pick away too.
				for _, part in wait.differing do
					if not study.is_settled(part) then
						study.doubt(part, "pick")
					end
				end
			end
		end
	end

	-- Whether `count` items of `old` from this place on are the first of `new`.
	local function continues(old, from, new, count)
		for place = 1, count do
			if text(old[from + place - 1]) ~= text(new[place]) then
				return false
			end
		end
		return true
	end

	-- "front" or "back" if a move took items only from there, "elsewhere" if it took others, or else nil.
	local function end_taken_from(old, new)
		if length(old) < SHORTEST_LIST or length(new) < 1 or continues(old, 1, new, #old) then
			return nil
		elseif #new < #old and continues(old, 1, new, #new) then
			return "back"
		end
		-- What is left may have had more put beneath it.
		for taken = 1, #old - 1 do
			if (#old - taken == #new or #old - taken >= SHORTEST_LIST) and continues(old, taken + 1, new, #old - taken) then
				return "front"
			end
		end
		return "elsewhere"
	end

	local function list_parts(state)
		local lists = {}
		for _, path in paths_of_tables(state) do
			local names = {}
			for _, key in path do
				names[#names + 1] = if type(key) == "string" then key else nil
			end
			if #value_at(state, path) >= SHORTEST_LIST then
				table.insert(lists, { id = words(path), name = table.concat(names, "."), path = path })
			end
		end
		return lists
	end

	local function is_reordered_by_chance(list, a, b)
		local first, second = value_at(a.state, list.path), value_at(b.state, list.path)
		return length(first) == length(second) and text(first) ~= text(second)
	end

	local function has_hidden_item(known, path)
		for depth = 1, #path do
			if value_at(known, path, depth) == HIDDEN then
				return true
			end
		end
		local list = value_at(known, path)
		-- In the middle, since the top card alone may be shown or secret.
		local item = type(list) == "table" and list[#list // 2 + 1]
		for _, field in if is_mutable(item) then item else { item } do
			if field == HIDDEN then
				return true
			end
		end
		return false
	end

	-- Whether `hide` keeps the order from the seat, or the order of the items behind the next changes its legal moves.
	local function is_order_settled_for(seat, list)
		if list.nodes[1].game.hide then
			for index = 1, math.min(#list.nodes, OTHER_VALUES) do
				if has_hidden_item(known_to(list.nodes[index], seat), list.path) then
					return true
				end
			end
		end
		local has_decided = false
		for _, node in list.nodes do
			local turned = table.clone(value_at(node.state, list.path))
			local first, last = if list.front > list.back then 2 else 1, if list.front > list.back then #turned else #turned - 1
			turned[first], turned[last] = turned[last], turned[first]
			has_decided = has_decided or node.seat == seat
			if node.seat == seat and samples.changes_moves(node, list.path, turned) then
				return true
			end
		end
		return not has_decided
	end

	local function note_orders(study)
		local lists, by_id = {}, {}
		for _, position in study.positions do
			local a, b = position.outcomes[1], position.outcomes[2]
			for _, found in list_parts(position.node.state) do
				if not by_id[found.id] then
					found.front, found.back, found.elsewhere, found.nodes = 0, 0, 0, {}
					by_id[found.id], lists[#lists + 1] = found, found
				end
				local list, old = by_id[found.id], value_at(position.node.state, found.path)
				local taken = end_taken_from(old, value_at(a.state, list.path))
				if taken then
					list[if taken == end_taken_from(old, value_at(b.state, list.path)) then taken else "elsewhere"] += 1
				end
				table.insert(list.nodes, position.node)
			end
		end
		for _, list in lists do
			local from_an_end = math.max(list.front, list.back)
			local is_doubtful = from_an_end >= FEWEST_TAKEN
				and from_an_end >= SHARE_FROM_END * (list.front + list.back + list.elsewhere)
				and not is_face_up(study.game, list.name)
			local is_by_chance = false
			for _, pair in if is_doubtful then study.setups else {} do
				is_by_chance = is_by_chance or is_reordered_by_chance(list, pair[1].node, pair[2].node)
			end
			for _, position in if is_doubtful then study.positions else {} do
				is_by_chance = is_by_chance or is_reordered_by_chance(list, unpack(position.outcomes))
			end
			for seat = 1, if is_by_chance then study.players else 0 do
				if not is_order_settled_for(seat, list) then
					study.doubt(list, "order")
				end
			end
		end
	end

	-- The study, with the `doubts` that nothing settles: one for each name.
	function find_doubts(sample)
		local game, rules = driver.declare(), sample.rules
		local study = { game = game, players = rules.players, doubts = {}, positions = {}, states = {}, luck = stream(0.75) }
		study.piles = {}
		local function add_piles(piles)
			for pile in piles do
				study.piles[pile] = true
			end
		end
		for _, position in sample.positions do
			survives(function()
				position.seed = study.luck()
				local first, items, piles = samples.after(position.node, position.index, position.seed)
				add_piles(piles)
				position.outcomes, position.items = { first, (samples.after(position.node, position.index, study.luck())) }, items
				table.insert(study.positions, position)
				table.insert(study.states, position.node.state)
				table.insert(study.states, first.state)
			end)
		end
		-- A script that fails is left to the run, which can name the game that shows it.
		if #study.positions == 0 then
			return study
		end
		study.setups = paired_setups(rules)
		for _, pair in study.setups do
			table.insert(study.states, pair[2].node.state)
			add_piles(pair[1].piles)
			add_piles(pair[2].piles)
		end
		study.parts = samples.parts(study.states, rules.players, study.piles)

		local settled, doubted = {}, {}
		function study.is_settled(part)
			if settled[part] == nil then
				settled[part] = is_face_up(game, part.name)
					or is_a_feature(game, part, study.positions)
					or changes_every_seats_moves(part, study.positions, study.states)
			end
			return settled[part]
		end
		function study.doubt(part, kind)
			if not doubted[part.name] then
				doubted[part.name] = true
				table.insert(study.doubts, { part = part, kind = kind })
			end
		end
		function study.is_a_pile(part)
			for _, state in study.states do
				if study.piles[value_at(state, part.path) or false] then
					return true
				end
			end
			return false
		end

		survives(note_orders, study)
		if not game.hide then
			note_picks(study)
			note_dealt(study)
			note_drawn(study)
		end
		return study
	end
end
