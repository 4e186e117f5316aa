-- A seat's guess at a game that waits in `lab.ask`.
--
-- Hiding the state is not enough, since `play` may hold a secret in a local. So the guess is made before the move,
-- and `play` is run again on it. What the seat could not see happen is drawn afresh, and the rest is repeated.
-- A run counts only if it then looks the same to the seat: the same options, and the same state but for what
-- `hide` changes.

-- Guesses that show which parts of a state are hidden.
local PROBES = 32
-- Other values that are tried for an event, to see whether the seat would notice.
local ALTERNATIVES = 6
local MOST_TRIES = 300
-- Each event costs several runs of `play`, so in a very long one only the last are examined.
local MOST_EXAMINED = 60

-- In a picture of the state, a value that the seat cannot see. As a key, it allows any other keys.
local HIDDEN = table.freeze({})

local function is_pair_of_tables(a, b)
	return type(a) == "table" and type(b) == "table"
end

local function fits_picture(picture, state, seen)
	if picture == HIDDEN or rawequal(picture, state) or seen[picture or false] then
		return true
	elseif not is_pair_of_tables(picture, state) then
		return picture ~= picture and state ~= state
	end
	seen[picture] = true
	for key, value in next, picture do
		if not fits_picture(value, rawget(state, key), seen) then
			return false
		end
	end
	for key in next, state do
		if rawget(picture, key) == nil and not rawget(picture, HIDDEN) then
			return false
		end
	end
	return true
end

-- Marks all in `picture` that `guess` has otherwise.
local function blank_out(picture, guess, seen)
	seen[picture] = true
	for key, value in next, picture do
		local guessed = rawget(guess, key)
		if is_pair_of_tables(value, guessed) and not table.isfrozen(value) then
			if not seen[value] then
				blank_out(value, guessed, seen)
			end
		elseif not rawequal(value, guessed) then
			rawset(picture, key, HIDDEN)
		end
	end
	for key in next, guess do
		if rawget(picture, key) == nil then
			rawset(picture, HIDDEN, HIDDEN)
		end
	end
end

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

-- A test of whether another node looks to `seat` as this one does.
local function likeness(node, seat, luck)
	local picture = copy(node.state, {})
	for _ = 1, if node.game.hide then PROBES else 0 do
		local probe = copy_node(node)
		hide_state(probe, seat, luck())
		blank_out(picture, probe.state, {})
	end
	local asked = node.seat
	local options = options_words(node)
	return function(other)
		return other.seat == asked
			and (asked ~= seat or options_words(other) == options)
			and fits_picture(picture, other.state, {})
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

-- Runs `play` again, on a guess by `seat` if one is given. It gives nil unless the result `looks_alike`.
local function attempt(play, seat, luck, redo, looks_alike)
	local node = copy_node(play.before)
	local ok, result = pcall(function()
		if seat then
			hide_state(node, seat, luck())
			settle(node)
		end
		return node.seat and replay(node, play.steps, redo)
	end)
	-- The script may refuse a world that cannot be. An error of the lab's own, such as the time limit, stands.
	if not ok and type(result) ~= "string" then
		error(result, 0)
	end
	return if ok and result and looks_alike(node) then node else nil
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
		if attempt(play, nil, luck, redo, looks_alike) then
			return true
		end
	end
	-- One that had no other value here may have in a guess.
	return not has_alternative
end

local function search(play, seat, insight, luck, tries)
	local function redo(event, ...)
		return if insight.unseen[event and event.index or 0] then luck() else repeated(event, luck, ...)
	end
	for _ = 1, tries do
		local node = attempt(play, seat, luck, redo, insight.looks_alike)
		if node then
			return node
		end
	end
	return nil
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
	local play = node.play
	local luck = stream(0.5)
	local insight = { looks_alike = likeness(node, seat, luck), unseen = {} }
	for index = math.max(1, #events - MOST_EXAMINED + 1), #events do
		insight.unseen[index] = events[index].seat ~= seat and is_unseen(play, events[index], luck, insight.looks_alike)
	end
	insight.can_guess_before = #events <= MOST_EXAMINED and search(play, seat, insight, luck, MOST_TRIES) ~= nil
	return insight
end

local function hide_waiting(node, seat, seed)
	local play = node.play
	local events = numbered_events(play)
	play.insights[seat] = play.insights[seat] or insight_of(node, seat, events)
	local insight = play.insights[seat]
	local luck = stream(seed)
	local guess = insight.can_guess_before and search(play, seat, insight, luck, MOST_TRIES)
	if not guess then
		-- Too few guesses fit, as when a whole hand was just shown. The state is hidden as it stands.
		guess = search(play, nil, insight, luck, ALTERNATIVES) or node
		local hidden = { seat = seat, seed = luck() }
		guess.play.steps[#guess.play.steps].hidden = hidden
		guess.play.insights = {}
		hide_state(guess, seat, hidden.seed)
	end
	node.state, node.events, node.moves, node.play = guess.state, guess.events, guess.moves, guess.play
	return node.seat, #node.moves
end
