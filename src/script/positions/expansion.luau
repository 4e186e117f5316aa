-- Lists all that can follow a position, by playing each move again and again while it steers chance.
--
-- A position is a state, and the `events` of a move that is under way: what each choice and each use of chance has
-- given so far. expandable.rs reads what is written here.

local FINISHED, OPEN, NEXT_MOVE = 1, 2, 3
local MOST_BRANCHES = 50000
-- A die that is rolled until it shows a 6 has endless outcomes. Those less likely than this are left out.
local NEGLIGIBLE = 1e-13
local NO_EVENTS = table.freeze({})

-- The run of `play` that is under way. It repeats the `forced` events, and its free uses of chance follow the `trail`.
local forced, trail, depth, probability = NO_EVENTS, {}, 0, 1
-- Its events so far, and those that each seat has chosen. Only a script that asks keeps them.
local events, choosers, event_count = {}, {}, 0
-- The lists that chance has taken from, with their lengths before. Only an inspection keeps them.
local drawn_from = nil
-- At each position. An inspection makes many, since a small game has few positions to catch a secret at.
local guesses = 1

local function note_event(value, seat)
	event_count += 1
	events[event_count], choosers[event_count] = value, seat
end

local function failed_repeat()
	error(tr(
		"run again from the same state, `play` went another way. Keep all that changes in the state",
		"同じ状態からやり直すと、`play` が別の展開になりました。変化するものはすべて状態に入れてください"
	), 0)
end

-- The outcomes of one use of chance: the `numbers` that give them, and their `chances`. Equal cards are one outcome.
local function fork(sides, list, chance)
	if not sides then
		if not chance then
			obstruct("unfit", tr(
				"it uses math.random() with no bounds, which has endless outcomes. Use lab.roll or lab.chance",
				"引数のない math.random() は結果が無数にあります。lab.roll か lab.chance を使ってください"
			))
		end
		local is_certain = not (chance > 0 and chance < 1)
		return { taken = 1, numbers = if is_certain then { 0.5 } else { 0, chance }, chances = if is_certain then { 1 } else { chance, 1 - chance } }
	elseif sides > MOST_BRANCHES then
		obstruct("outcomes")
	end
	local numbers, chances, places = table.create(sides), table.create(sides), list and {}
	for side = 1, sides do
		local number = (side - 0.5) / sides
		local value = if list then outcome(number, sides, list) else nil
		local place = value ~= nil and places[value] or #numbers + 1
		if value ~= nil then
			places[value] = place
		end
		numbers[place], chances[place] = numbers[place] or number, (chances[place] or 0) + 1 / sides
	end
	return { taken = 1, numbers = numbers, chances = chances }
end

local function steer(sides, list, chance)
	if drawn_from and list then
		drawn_from[list] = drawn_from[list] or #list
	end
	local wanted, number = forced[event_count + 1], nil
	if wanted ~= nil then
		for _, candidate in fork(sides, list, chance).numbers do
			number = number or outcome(candidate, sides, list, chance) == wanted and candidate
		end
		number = number or failed_repeat()
	else
		depth += 1
		local at = trail[depth] or fork(sides, list, chance)
		trail[depth] = at
		number, probability = at.numbers[at.taken], probability * at.chances[at.taken]
		if probability < NEGLIGIBLE then
			error("negligible", 0)
		end
	end
	if lent.asks then
		note_event(outcome(number, sides, list, chance), false)
	end
	return number
end

local function note_reshuffle(discards)
	drawn_from[discards] = math.huge
end

local function index_of(options, value)
	for index = 1, #options do
		if outcome((index - 0.5) / #options, #options, options) == value then
			return index
		end
	end
	return failed_repeat()
end

-- The index of the first free choice. At the next, the run waits.
local free_choice = nil

local function choose(seat, options)
	local wanted, index = forced[event_count + 1], free_choice
	if wanted ~= nil then
		index = index_of(options, wanted)
	elseif index then
		free_choice = nil
	else
		coroutine.yield(seat, options)
	end
	if lent.asks then
		note_event(outcome((index - 0.5) / #options, #options, options), seat)
	end
	return index
end

-- Each run is made on a new state in this one node.
local trial = {}

local function begin_run(game, state, index)
	trial.game, trial.rules, trial.events, trial.state, trial.seat = game, setting.rules, setting.events, state, nil
	depth, probability, event_count, free_choice = 0, 1, 0, index
	table.clear(stand_ins)
end

-- Runs the move on a copy. It gives the seat and the options of a question, if it comes to one.
local function run_move(before, index)
	local seen = {}
	begin_run(before.game, copy(before.state, seen), index)
	local move = before.moves[choose(before.seat, before.moves)]
	move = if type(move) == "table" and not table.isfrozen(move) then seen[move] or copy(move, seen) else move
	inner.begin_play(trial, choose)
	if not lent.asks then
		trial.game.play(trial.state, move, trial.rules)
		return nil, nil
	end
	local thread = coroutine.create(trial.game.play)
	local ok, seat, options = coroutine.resume(thread, trial.state, move, trial.rules)
	if not ok then
		error(seat, 0)
	end
	return if coroutine.status(thread) == "dead" then nil else seat, options
end

local function run_setup()
	begin_run(setting.game, nil, nil)
	trial.state = inner.set_up(trial)
	return nil, nil
end

local function write_position(at: number, node, events_so_far): number
	buffer.writeu8(out, at, OPEN)
	return write_state(write_value(at + 1, node, events_so_far), node)
end

local function write_finish(at: number, node): number
	local winners, first = driver.winners(node), setting.first_side
	if node.game.team and teams_of(node) ~= first then
		unfit_sides()
	end
	local has_first_won, has_second_won = bit32.btest(winners, first), bit32.btest(winners, bit32.bnot(first))
	buffer.writeu8(out, at, FINISHED)
	buffer.writeu8(out, at + 1, if has_first_won then (if has_second_won then 2 else 0) elseif has_second_won then 1 else 3)
	return at + 2
end

local function find_new_pile(value, path, seen)
	seen[value] = true
	if drawn_from[value] and #value < drawn_from[value] and not piles[value] and path then
		obstruct("pile", path)
	end
	for key, item in next, value do
		local is_kept = path or not setting.fields or setting.fields[key]
		if type(item) == "table" and not seen[item] and not table.isfrozen(item) and is_kept then
			local name = if type(key) == "string" then key else "*"
			find_new_pile(item, if path then `{path}\n{name}` else name, seen)
		end
	end
end

-- Writes a branch for each way that chance can go in `run`.
local function write_branches(at: number, run, before, index): number
	table.clear(trail)
	for _ = 1, MOST_BRANCHES do
		local ok, asked = pcall(run, before, index)
		set_seed(-1)
		if obstacle or not ok and asked ~= "negligible" then
			error(asked, 0)
		elseif at > MOST_BYTES then
			break
		elseif ok then
			trial.seat = asked or inner.seat_of(trial)
			at = if asked then write_position(at, before, table.move(events, 1, event_count, 1, {}))
				elseif trial.seat then write_position(at, trial, NO_EVENTS)
				else write_finish(at, trial)
			buffer.writef64(out, at, probability)
			at += 8
			if drawn_from and trial.seat then
				write_state(at, trial)
				find_new_pile(trial.state, nil, {})
			end
		end
		while trail[#trail] and trail[#trail].taken == #trail[#trail].numbers do
			trail[#trail] = nil
		end
		if #trail == 0 then
			return at
		end
		trail[#trail].taken += 1
	end
	return obstruct("outcomes")
end

local function checksum(length: number): number
	local sum = 0
	for at = 0, length - 1 do
		sum = (sum * 31 + buffer.readu8(out, at)) % 2 ^ 31
	end
	return sum
end

-- Both keys are written, since only Rust can tell whether two piles hold the same cards.
local function write_guess(at: number, node, seat): number
	buffer.writeu8(out, at, if node.game.hide then 1 else 0)
	if not node.game.hide then
		return at + 1
	end
	local guess, part = table.clone(node), nil
	at = write_state(at + 1, node)
	-- It differs from one position to the next, so that no lucky guess is made at them all.
	local luck = inner.stream(lent.random(0.5, checksum(at)))
	for _ = 1, guesses do
		guess.state = copy(node.state, {})
		inner.hide_state(guess, seat, luck())
		set_seed(-1)
		part = inner.change_between(node.state, guess.state)
		if part then
			break
		end
	end
	return write_value(write_state(at, guess), node, part or "state")
end

-- The seat that decides, its options, and the node that it sees.
local function decision_of(before, events_so_far)
	forced = events_so_far
	if #forced == 0 then
		return before.seat, before.moves, before
	end
	table.clear(trail)
	local seat, options = run_move(before, nil)
	set_seed(-1)
	return seat or failed_repeat(), options, trial
end

local function write_decision(before, events_so_far): number
	local seat, options, seen = decision_of(before, events_so_far)
	buffer.writeu8(out, 0, if bit32.btest(setting.first_side, 2 ^ (seat - 1)) then 0 else 1)
	local at = write_guess(1, seen, seat)
	buffer.writeu8(out, at, if seen == before then 0 else 1)
	at += 1
	if seen ~= before then
		local known = { seat }
		for index = 1, event_count do
			table.insert(known, choosers[index] == seat and events[index])
		end
		at = write_state(write_state(write_value(write_value(at, seen, known), seen, options), before), seen)
	end
	for index = 1, #options do
		buffer.writeu8(out, at, NEXT_MOVE)
		at = write_branches(write_value(at + 1, before, options[index]), run_move, before, index)
	end
	return at
end

local function write_setup(): number
	forced = NO_EVENTS
	buffer.writeu32(out, 0, 0)
	buffer.writeu8(out, 3, NEXT_MOVE)
	return write_branches(write(4, 0), run_setup)
end

-- The node before the position's move, and that move's events.
local function take_up(bytes)
	local events_so_far, at = read(bytes, 0, {})
	local state = read(bytes, at, {})
	local before = { game = setting.game, rules = setting.rules, events = setting.events }
	before.state = if setting.fields then setmetatable(state, LEAVES_OUT) else state
	table.clear(stand_ins)
	inner.settle(before)
	return before, events_so_far
end

-- The same for a game that is being played.
local function position_of(node)
	local values = {}
	for _, step in node.play and node.play.steps or values do
		for _, event in ipairs(step) do
			table.insert(values, event.value)
		end
	end
	return if node.play then node.play.before else node, values
end

local function steered(work, ...)
	local usual = context.steer
	context.steer, context.on_reshuffle = steer, drawn_from and note_reshuffle
	local ok, result = pcall(work, ...)
	context.steer, context.on_reshuffle, drawn_from = usual, nil, nil
	return if ok then result else error(result, 0)
end

-- Each of these gives the number of bytes that it has written.
function solver.expand(bytes, inspects)
	inner.between_games()
	guesses = if inspects then 30 else 1
	drawn_from = if inspects and setting.finds_piles then {} else nil
	return steered(function()
		return if bytes then write_decision(take_up(bytes)) else write_setup()
	end)
end

function solver.expand_game(node)
	guesses = 1
	return steered(write_decision, position_of(node))
end

function solver.sample(seed)
	local at = 0
	play_at_random(setting.rules, seed, function(node)
		if at < MOST_BYTES then
			at = if node.seat then write_position(at, position_of(node)) else write_finish(at, node)
		end
	end)
	return at
end

function solver.move_words(bytes)
	return steered(function()
		local before, events_so_far = take_up(bytes)
		local _, options, seen = decision_of(before, events_so_far)
		local node, found = table.clone(seen), {}
		-- Words may read what the rules do not, and the opening has all that as it was set up.
		node.state, node.moves, node.asking = table.clone(setting.first_state), options, seen ~= before
		for field, value in next, seen.state do
			node.state[field] = value
		end
		for index = 1, #options do
			found[index] = if node.game.describe then driver.describe(node, index) else inner.words(options[index])
		end
		return found
	end)
end

-- Calls one of the functions above. It gives the obstacle, if it meets one, and else nil and the results.
function solver.call(name, ...)
	obstacle = nil
	local ok, first, second = pcall(solver[name], ...)
	set_seed(-1)
	if not ok and not obstacle then
		error(first, 0)
	end
	return obstacle, if obstacle then nil else first, if obstacle then nil else second
end
