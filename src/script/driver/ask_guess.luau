-- A seat's guess at a game that waits in `lab.ask`.
--
-- Hiding the state is not enough, since `play` may hold a secret in a local. So the guess is made before the move,
-- and `play` is run again on it. What the seat could not see happen is drawn afresh, and the rest is repeated.
-- A run counts only if it then looks the same to the seat: the same options, and the same state but for what
-- `hide` writes.

local function stream(seed)
	local draws = 0
	return function()
		draws += 1
		return random(seed, draws)
	end
end

local function options_words(node)
	return table.concat(driver.keys(node), "\n")
end

local hide_waiting
do
	-- Other values that are tried for an event or a secret, to see whether the seat would notice.
	local ALTERNATIVES = 6
	local MOST_TRIES = 300

	-- A test of whether another node looks to `seat` as this one does.
	local function likeness(node, seat)
		local known, asked, options = known_to(node, seat), node.seat, options_words(node)
		return function(other)
			return other.seat == asked and (asked ~= seat or options_words(other) == options) and fits(known, other.state, {})
		end
	end

	-- A number that gives the event's value again, or a fresh one if none does.
	local function repeated(event, luck, sides, list, probability)
		if not event then
			return luck()
		elseif outcome(event.number, sides, list, probability) == event.value then
			return event.number
		end
		for side = 1, if list then sides else 0 do
			if outcome((side - 0.5) / sides, sides, list) == event.value then
				return (side - 0.5) / sides
			end
		end
		return luck()
	end

	-- Runs `play` again from `start`, which it uses up. It gives nil unless the result `looks_alike`.
	local function attempt(start, play, redo, looks_alike)
		local reaches_question = false
		survives(function()
			settle(start)
			reaches_question = start.seat and replay(start, play.steps, redo)
		end)
		return if reaches_question and looks_alike(start) then start else nil
	end

	-- Whether the event could have gone otherwise without the seat's noticing.
	local function is_unseen(play, examined, luck, looks_alike)
		local has_alternative = false
		local function redo(event, ...)
			if event ~= examined then
				return repeated(event, luck, ...)
			end
			for _ = 1, 4 * ALTERNATIVES do
				local number = luck()
				if outcome(number, ...) ~= event.value then
					has_alternative = true
					return number
				end
			end
			return event.number
		end
		for _ = 1, ALTERNATIVES do
			if attempt(copy_node(play.before), play, redo, looks_alike) then
				return true
			end
		end
		-- One that had no other value here may have in a guess.
		return not has_alternative
	end

	-- The first of `tries` runs that looks alike. `start` gives the node before the move, for each.
	local function search(play, insight, luck, tries, start)
		local function redo(event, ...)
			return if insight.unseen[event and event.index or 0] then luck() else repeated(event, luck, ...)
		end
		for _ = 1, tries do
			local node = attempt(start(), play, redo, insight.looks_alike)
			if node then
				return node
			end
		end
		return nil
	end

	local function guess_before(play, seat, luck)
		local guess = copy_node(play.before)
		hide_state(guess, seat, luck())
		return guess
	end

	-- Each value that a guess has otherwise than the truth: its `path`, that path as a `name`, and the two values.
	local function secrets_between(truth, guess)
		local secrets = {}
		for _, path in paths_of_tables(truth) do
			local real, guessed = value_at(truth, path), value_at(guess, path)
			for _, holder in if is_mutable(guessed) then { real, guessed } else {} do
				for key in next, holder do
					local a, b = rawget(real, key), rawget(guessed, key)
					if (holder == real or a == nil) and not rawequal(a, b) and not (is_mutable(a) and is_mutable(b)) then
						local full = extended(path, key)
						table.insert(secrets, { path = full, name = words(full), truth = a, guessed = b })
					end
				end
			end
		end
		table.sort(secrets, function(a, b) return a.name < b.name end)
		return secrets
	end

	local function put(state, path, value)
		rawset(value_at(state, path, #path - 1), path[#path], if is_mutable(value) then copy(value, {}) else value)
	end

	-- Takes a guess's values one at a time, and leaves out those that the seat would notice. They are added to `shown`.
	local function guess_piece_by_piece(play, seat, luck, looks_alike, shown)
		local function redo(event, ...)
			return repeated(event, luck, ...)
		end
		local start = play.before
		for _, secret in secrets_between(start.state, guess_before(play, seat, luck).state) do
			local changed = copy_node(start)
			put(changed.state, secret.path, secret.guessed)
			if not shown[secret.name] and attempt(copy_node(changed), play, redo, looks_alike) then
				start = changed
			else
				shown[secret.name] = true
			end
		end
		return start
	end

	-- A guess with the truth put back where the move has shown it. Cards are swapped, so that none is there twice.
	local function guess_keeping(shown, play, seat, luck)
		local guess = guess_before(play, seat, luck)
		local secrets = secrets_between(play.before.state, guess.state)
		for _, secret in secrets do
			for _, other in if shown[secret.name] then secrets else {} do
				if other.guessed == secret.truth and other.guessed ~= other.truth then
					secret.guessed, other.guessed = other.guessed, secret.guessed
					break
				end
			end
		end
		for _, secret in secrets do
			put(guess.state, secret.path, if shown[secret.name] then secret.truth else secret.guessed)
		end
		return guess
	end

	-- Events are known by their index, which is the same in a copy of the node.
	local function numbered_events(play)
		local all = {}
		for _, events in play.steps do
			for _, event in ipairs(events) do
				table.insert(all, event)
				event.index = #all
			end
		end
		return all
	end

	-- What is worked out once for each question. Its luck is fixed, so that it is the same whoever asks first.
	local function insight_of(node, seat, events)
		local play, luck = node.play, stream(0.5)
		local insight = { looks_alike = likeness(node, seat), unseen = {} }
		local earlier = play.insights.earlier
		while earlier and not earlier[seat] do
			earlier = earlier.earlier
		end
		for index, event in events do
			local is_remembered = event.seat == seat or earlier and earlier[seat].unseen[index] == false
			insight.unseen[index] = not is_remembered and is_unseen(play, event, luck, insight.looks_alike)
		end
		-- Too few whole guesses fit when the move has shown much, such as a hand.
		if not search(play, insight, luck, MOST_TRIES, function() return guess_before(play, seat, luck) end) then
			insight.shown = {}
			for _ = 1, ALTERNATIVES do
				guess_piece_by_piece(play, seat, luck, insight.looks_alike, insight.shown)
			end
		end
		return insight
	end

	function hide_waiting(node, seat, seed)
		local play, luck = node.play, stream(seed)
		local events = numbered_events(play)
		play.insights[seat] = play.insights[seat] or insight_of(node, seat, events)
		local insight = play.insights[seat]
		local guess = search(play, insight, luck, MOST_TRIES, function()
			return if insight.shown then guess_keeping(insight.shown, play, seat, luck) else guess_before(play, seat, luck)
		end)
		if not guess then
			local start = guess_piece_by_piece(play, seat, luck, insight.looks_alike, {})
			local function again()
				return copy_node(start)
			end
			local all_seen = { looks_alike = insight.looks_alike, unseen = {} }
			guess = search(play, insight, luck, MOST_TRIES, again) or search(play, all_seen, luck, 1, again) or node
		end
		node.state, node.events, node.moves, node.play = guess.state, guess.events, guess.moves, guess.play
		return node.seat, #node.moves
	end
end
