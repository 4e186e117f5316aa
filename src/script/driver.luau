--!native
-- Stands between the lab and a script, so that a move crosses from Rust once.
--
-- A node is one game in progress: the script's functions, its rules and state, whose turn it is, the
-- legal moves, and the counts of its events. Rust names a move by its position in `moves`.
local chunk, context, globals, place, refill, BATCH = ...
local chance = context.chance

local function set_seed(seed)
	buffer.writef64(chance, 0, seed)
	buffer.writef64(chance, 8, 0)
end

-- In bytes. A name becomes part of a column's.
local LONGEST_NAME = 200

local driver = {}
-- The script's function that was entered last, to blame when an error has no line.
local running = nil

local function fail(culprit, message)
	error(`{place(culprit)}: {message}`, 0)
end

-- `what` is a format for `name`, worded only on failure.
local function finite(culprit, what, value, name)
	if type(value) == "boolean" then
		return if value then 1 else 0
	elseif type(value) ~= "number" or value - value ~= 0 then
		fail(culprit, `{string.format(what, name)} must be a finite number, not {if value ~= value then "NaN" else value}`)
	end
	return value
end

local function enter(script_function, ...)
	running = script_function
	return script_function(...)
end

-- A move as text: the action, then its other fields by name.
local function words(move)
	if type(move) ~= "table" then
		return tostring(move)
	end
	local fields = {}
	for key, value in move do
		if key ~= "action" then
			local text = if type(value) == "table" then `({words(value)})` else tostring(value)
			table.insert(fields, `{key}={text}`)
		end
	end
	table.sort(fields)
	if move.action ~= nil then
		table.insert(fields, 1, tostring(move.action))
	end
	return table.concat(fields, " ")
end

-- Running the script afresh, with its globals cleared, leaves nothing over from another game.
function driver.declare()
	running, context.events = nil, false
	set_seed(-1)
	for name in next, globals do
		globals[name] = nil
	end
	local game = chunk()
	if type(game) ~= "table" then
		error("a script must end with `return game`, where game is a table", 0)
	end
	return game
end

-- Works out whose turn it is, and their moves.
local function settle(node)
	set_seed(-1)
	local state, rules, turn, list = node.state, node.rules, node.game.turn, node.game.moves
	running = turn or running
	local seat = if turn then turn(state, rules) else state.seat
	node.seat = seat
	if not seat then
		return 0, 0
	elseif type(seat) ~= "number" or not (seat >= 1 and seat <= rules.players) or math.floor(seat) ~= seat then
		local source = if turn then "`turn` must give" else "`state.seat` must be"
		fail(running, `{source} a seat from 1 to {rules.players}, or nil when the game is over, not {seat}`)
	elseif type(list) == "table" and #list > 0 then
		node.moves = list
		return seat, #list
	end
	running = list
	local moves = list(state, rules)
	if type(moves) ~= "table" or #moves == 0 then
		fail(list, `\`moves\` must give a list of at least one move for seat {seat}; add a "pass" if it can do nothing`)
	end
	node.moves = moves
	return seat, #moves
end

function driver.start(rules, seed)
	local game = driver.declare()
	local events = {}
	for _, name in game.events or events do
		events[name] = 0
	end
	set_seed(seed)
	context.events = events
	local state = enter(game.setup, rules)
	if type(state) ~= "table" then
		fail(game.setup, "`setup` must return the state, a table")
	elseif not game.turn and not state.seat then
		fail(game.setup, "nobody has the first turn: give the state a `seat`, or the game a `turn` function")
	end
	-- Copies of a game share a fixed list of moves, so none may change it.
	if type(game.moves) == "table" and not table.isfrozen(game.moves) then
		table.freeze(game.moves)
	end
	local node = { game = game, rules = rules, state = state, events = events, seat = false, moves = false }
	return node, settle(node)
end

function driver.step(node, index, seed)
	set_seed(seed)
	context.events = node.events
	local play = node.game.play
	running = play
	play(node.state, node.moves[index], node.rules)
	return settle(node)
end

-- Frozen tables, such as the rules, are shared. Tables that appear twice stay one table.
local function copy(original, seen)
	local clone = table.clone(original)
	seen[original] = clone
	for key, value in next, original do
		if type(value) == "table" and not table.isfrozen(value) then
			rawset(clone, key, seen[value] or copy(value, seen))
		end
	end
	return clone
end

function driver.clone(node)
	local clone, seen = table.clone(node), {}
	clone.state, clone.events = copy(node.state, seen), table.clone(node.events)
	clone.moves = node.moves and (seen[node.moves] or copy(node.moves, seen))
	return clone
end

function driver.hide(node, seat, seed)
	set_seed(seed)
	context.events = node.events
	if node.game.hide then
		enter(node.game.hide, node.state, seat, node.rules)
	end
	return settle(node)
end

function driver.choose(node, settings, seed)
	local kind = settings.kind
	set_seed(seed)
	local agent = node.game.agents[kind]
	local choose = if type(agent) == "table" then agent.choose else agent
	running = choose
	local move = choose(node.state, node.seat, node.moves, node.rules, settings)
	set_seed(-1)
	local index = move ~= nil and table.find(node.moves, move)
	if index then
		return index
	end
	local wanted, legal = words(move), {}
	for position, listed in node.moves do
		legal[position] = words(listed)
		if type(move) == "table" and type(listed) == "table" and legal[position] == wanted then
			return position
		end
	end
	return fail(choose, `the agent "{kind}" chose {wanted}, but the legal moves are: {table.concat(legal, ", ")}`)
end

-- For a game played unattended: a batch of random numbers for chance, then one for each seat, and the
-- bytes that have been read from each.
local batches, used, seated = {}, {}, {}
local BATCH_BYTES = 8 * BATCH

-- Plays up to `count` moves without leaving the VM, exactly as `choose` and `step` would. The first call
-- of a game gives each seat's settings, or false for a random player. A call costs as much as a simple
-- move does, so the loop makes none of its own unless something is amiss.
function driver.run(node, count, ...)
	if select("#", ...) > 0 then
		seated = { ... }
		for stream = 1, #seated + 1 do
			batches[stream], used[stream] = batches[stream] or buffer.create(BATCH_BYTES), BATCH_BYTES
		end
	end
	-- Locals are quicker to reach than upvalues.
	local batches, used, chance, batch_bytes, agents, choose = batches, used, chance, BATCH_BYTES, seated, driver.choose
	local state, rules, play, turn, list = node.state, node.rules, node.game.play, node.game.turn, node.game.moves
	local seat, moves, dice, dice_at = node.seat, node.moves, batches[1], used[1]
	local agent, options = agents[seat], #moves
	for _ = 1, count do
		local luck, at = batches[seat + 1], used[seat + 1]
		if at == batch_bytes then
			refill(seat, luck)
			at = 0
		end
		if dice_at == batch_bytes then
			refill(0, dice)
			dice_at = 0
		end
		local number = buffer.readf64(luck, at)
		local index = math.floor(number * options) + 1
		if agent then
			node.seat, node.moves = seat, moves
			index = choose(node, agent, number)
		end
		buffer.writef64(chance, 0, buffer.readf64(dice, dice_at))
		buffer.writef64(chance, 8, 0)
		used[seat + 1], dice_at = at + 8, dice_at + 8
		running = play
		play(state, moves[index], rules)
		buffer.writef64(chance, 0, -1)
		if turn then
			running = turn
			seat = turn(state, rules)
		else
			seat = state.seat
		end
		agent = agents[seat]
		if agent == nil then
			return settle(node)
		elseif type(list) == "function" then
			running = list
			moves = list(state, rules)
			options = if type(moves) == "table" then #moves else 0
			if options == 0 then
				return settle(node)
			end
		end
	end
	node.seat, node.moves, used[1] = seat, moves, dice_at
	return seat, options
end

function driver.score(node, seat)
	local score = node.game.score
	return if score then finite(score, "the score of seat %*", enter(score, node.state, seat, node.rules), seat) else 0
end

-- A team's name or a tag's value, as text. `what` is a format for `name`, worded only on failure.
local function named(culprit, what, value, name)
	local kind = type(value)
	if kind == "number" and value - value == 0 then
		-- Adding zero turns -0 into 0.
		return tostring(value + 0)
	elseif kind == "boolean" or kind == "string" and value ~= "" and #value <= LONGEST_NAME then
		return tostring(value)
	end
	local found = if kind == "table" then "a table. Give one of its fields, or join a list with table.concat"
		elseif kind == "string" then `text of {#value} bytes. It needs 1 to {LONGEST_NAME}`
		elseif kind == "number" or kind == "nil" then tostring(value)
		else `a {kind}`
	return fail(culprit, `{string.format(what, name)} must be text or a number, not {found}`)
end

-- Until the game is over, the teams may not have been dealt, so nil and errors both mean "no team yet".
function driver.team(node, seat)
	local team = node.game.team
	if not node.seat then
		return named(team, "the team of seat %*", enter(team, node.state, seat, node.rules), seat)
	end
	local found, name = pcall(enter, team, node.state, seat, node.rules)
	if not found and type(name) ~= "string" then
		-- It is the lab's own error, such as the time limit.
		error(name, 0)
	end
	return if found and name ~= nil then named(team, "the team of seat %*", name, seat) else nil
end

-- A tag of the seat, or of the game if there is none.
function driver.tag(node, name, seat)
	local entry = if seat then node.game.tags[name] else node.game.game_tags[name]
	local tag = if type(entry) == "table" then entry.value else entry
	local value = if seat then enter(tag, node.state, seat, node.rules) else enter(tag, node.state, node.rules)
	return if value == nil then nil else named(tag, 'the tag "%*"', value, name)
end

local function seats_of_team(node, name)
	local set, teams = 0, {}
	for seat = 1, node.rules.players do
		teams[seat] = driver.team(node, seat)
		set += if teams[seat] == name then 2 ^ (seat - 1) else 0
	end
	if set == 0 then
		fail(node.game.winners, `\`winners\` gave the team "{name}", but the seats' teams are: {table.concat(teams, ", ")}`)
	end
	return set
end

-- The winners as a set, seat 1 in the lowest bit.
function driver.winners(node)
	local players, top, set = node.rules.players, -math.huge, 0
	for seat = 1, players do
		local score = driver.score(node, seat)
		if score > top then
			top, set = score, 0
		end
		set += if score == top then 2 ^ (seat - 1) else 0
	end
	local winners = node.game.winners
	if not winners then
		return set
	end
	local seats, everyone = enter(winners, node.state, node.rules), 2 ^ players - 1
	if type(seats) == "boolean" and (node.game.cooperative or players == 1) then
		return if seats then everyone else 0
	end
	set = 0
	for _, seat in if type(seats) == "table" then seats elseif seats == nil then { "nil" } else { seats } do
		if node.game.team and type(seats) ~= "nil" and type(seat) == "string" then
			set = bit32.bor(set, seats_of_team(node, seat))
			continue
		elseif type(seat) ~= "number" or not (seat >= 1 and seat <= players) or seat % 1 ~= 0 then
			fail(winners, `\`winners\` must give a seat, or a list of seats, from 1 to {players}, not {seat}`)
		end
		set = bit32.bor(set, 2 ^ (seat - 1))
	end
	if node.game.cooperative and set ~= 0 and set ~= everyone then
		fail(winners, "in a co-operative game all win or all lose, but `winners` gave only some seats. Return true or false")
	end
	return set
end

function driver.rounds(node)
	local rounds = node.game.rounds
	if rounds then
		return finite(rounds, "the number of rounds", enter(rounds, node.state, node.rules))
	end
	return finite(node.game.setup, "state.round", node.state.round or 0)
end

function driver.describe(node, index)
	local describe, move = node.game.describe, node.moves[index]
	return if describe then tostring(enter(describe, node.state, move, node.rules) or "") else `plays {words(move)}`
end

function driver.keys(node)
	local keys = table.create(#node.moves)
	for index, move in ipairs(node.moves) do
		keys[index] = words(move)
	end
	return keys
end

-- The position of each legal move's action in the game's `actions`.
function driver.actions(node)
	local actions, found = node.game.actions, table.create(#node.moves, 1)
	for index, move in if actions then node.moves else {} do
		local name = if type(move) == "table" then move.action else move
		found[index] = name ~= nil and table.find(actions, name)
			or #actions == 1 and 1
			or fail(if type(node.game.moves) == "function" then node.game.moves else node.game.play, `the move {words(move)} is not one of the game's \`actions\``)
	end
	return found
end

-- A feature of the move at `index`, or of the state if there is none.
function driver.feature(node, name, index)
	local entry = if index then node.game.move_features[name] else node.game.features[name]
	local feature = if type(entry) == "table" then entry.value else entry
	local value = enter(feature, node.state, if index then node.moves[index] else node.seat, node.rules)
	return finite(feature, 'the feature "%*"', value, name)
end

-- A metric or an event, for one seat if it is given. nil leaves the game out.
function driver.measure(node, name, seat)
	local entry = node.game.metrics and node.game.metrics[name]
	if not entry then
		return finite(node.game.play, 'the event "%*"', node.events[name], name)
	end
	local metric = if type(entry) == "table" then entry.value else entry
	local value = if seat then enter(metric, node.state, seat, node.rules) else enter(metric, node.state, node.rules)
	if value == nil then
		return nil
	end
	value = finite(metric, 'the metric "%*"', value, name)
	if math.abs(value) > 1e8 or type(entry) == "table" and entry.rate and (value < 0 or value > 1) then
		fail(metric, `the metric "{name}" is {value}; a rate goes from 0 to 1, and any other metric up to 100,000,000`)
	end
	return value
end

function driver.check(node)
	if node.game.check then
		enter(node.game.check, node.state, node.rules)
	end
end

-- `value` in words, with ? for each part that differs in any of the `guesses` at it.
local function known(value, guesses, depth)
	for _, guess in guesses do
		if type(guess[1]) ~= type(value) or (type(value) ~= "table" and guess[1] ~= value) then
			return "?"
		end
	end
	if type(value) ~= "table" or depth == 0 then
		return if type(value) == "table" then "..." else tostring(value)
	end
	local keys, parts, all_hidden = {}, {}, true
	for key in next, value do
		table.insert(keys, key)
	end
	table.sort(keys, function(a, b)
		return if type(a) == "number" and type(b) == "number" then a < b else tostring(a) < tostring(b)
	end)
	for index, key in keys do
		local inner = {}
		for at, guess in guesses do
			inner[at] = { rawget(guess[1], key) }
		end
		local text = known(rawget(value, key), inner, depth - 1)
		parts[index], all_hidden = if key == index then text else `{key}={text}`, all_hidden and text == "?"
	end
	return if all_hidden and #parts > 0 then `({#parts} hidden)` else `({table.concat(parts, ", ")})`
end

-- Without a `view` of the script's own, a seat is shown whatever `hide` leaves alone.
function driver.view(node, seat)
	local GUESSES, DEPTH = 32, 5
	if node.game.view then
		return tostring(enter(node.game.view, node.state, seat, node.rules))
	end
	local guesses = {}
	for guess = 1, if node.game.hide then GUESSES else 0 do
		local clone = driver.clone(node)
		driver.hide(clone, seat, (guess - 0.5) / GUESSES)
		guesses[guess] = { clone.state }
	end
	return string.sub(known(node.state, guesses, DEPTH), 2, -2)
end

function driver.secret(node, index)
	local secret = node.game.secret
	return secret ~= nil and not not enter(secret, node.state, node.moves[index], node.rules)
end

function driver.components(node)
	local counts = {}
	for name, count in node.game.components or counts do
		counts[name] = finite(count, 'the component "%*"', enter(count, node.state, node.rules), name)
	end
	return counts
end

function driver.listen(to_lines, to_cards)
	context.listen(to_lines, to_cards)
end

function driver.running()
	set_seed(-1)
	return running and place(running)
end

return driver
