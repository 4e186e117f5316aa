-- Stretches of a game that are played without leaving the VM.

-- For each stream that Rust has lent (chance first), a batch of its numbers and the bytes read from that.
local batches, used, refills = {}, {}, 0
local BATCH_BYTES = 8 * BATCH
-- Each seat's agent: the settings of one of the script's, an adopted one, or false for a random player.
local seated = {}
-- 1 when each seat has a stream of its own, and 0 when all share that of chance.
local spacing = 1

local function next_number(stream)
	local at = used[stream]
	if at == BATCH_BYTES then
		refill(stream - 1, batches[stream])
		at, refills = 0, refills + 1
	end
	used[stream] = at + 8
	return buffer.readf64(batches[stream], at)
end

local function borrow_streams(count)
	for stream = 1, count do
		batches[stream], used[stream] = batches[stream] or buffer.create(BATCH_BYTES), BATCH_BYTES
	end
	refills = 0
end

local function decide(node, seat, moves, agent)
	local stream = 1 + seat * spacing
	if not agent then
		return math.floor(next_number(stream) * #moves) + 1
	end
	node.seat, node.moves = seat, moves
	return if type(agent) == "function" then agent(node, next_number, stream) else driver.choose(node, agent, next_number(stream))
end

-- Nothing copies this game, so a question needs no coroutine: the seat's agent is simply called.
local function answer_at_once(seat, moves)
	local node = playing
	node.asking = true
	set_seed(-1)
	local index = decide(node, seat, moves, seated[seat])
	node.asking, running = false, node.game.play
	set_seed(next_number(1))
	return index
end

-- Plays up to `count` moves, exactly as the agents and `step` would. A call costs as much as a simple move does,
-- so the loop has the usual cases of `decide` and `next_number` written out.
local function play_on(node, count)
	playing, answer, context.events = node, answer_at_once, node.events
	if node.play then
		finish_waiting(node, answer_at_once(node.seat, node.moves))
		count -= 1
	end
	if not node.seat then
		return 0, 0
	end
	-- Locals are quicker to reach than upvalues.
	local chance, agents, batches, used, batch_bytes, spacing, choose = chance, seated, batches, used, BATCH_BYTES, spacing, driver.choose
	local state, rules, play, turn, list = node.state, node.rules, node.game.play, node.game.turn, node.game.moves
	local seat, moves = node.seat, node.moves
	local agent, options, dice = agents[seat], #moves, batches[1]
	for _ = 1, count do
		local stream = 1 + seat * spacing
		local at, index = used[stream], nil
		if at == batch_bytes or type(agent) == "function" then
			index = decide(node, seat, moves, agent)
		else
			local number = buffer.readf64(batches[stream], at)
			used[stream] = at + 8
			if agent then
				node.seat, node.moves = seat, moves
				index = choose(node, agent, number)
			else
				index = math.floor(number * options) + 1
			end
		end
		at = used[1]
		if at == batch_bytes then
			buffer.writef64(chance, 0, next_number(1))
		else
			buffer.writef64(chance, 0, buffer.readf64(dice, at))
			used[1] = at + 8
		end
		buffer.writef64(chance, 8, 0)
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
	node.seat, node.moves = seat, moves
	return seat, options
end

-- The first call of a game gives each seat's agent.
function driver.run(node, count, ...)
	if select("#", ...) > 0 then
		seated, spacing = { ... }, 1
		borrow_streams(#seated + 1)
	end
	count_moves(count)
	return play_on(node, count)
end

-- Random moves for a search. It also says how many numbers it took from the one stream.
function driver.play_out(node, count)
	if spacing ~= 0 or #seated ~= node.rules.players then
		seated, spacing = table.create(node.rules.players, false), 0
	end
	borrow_streams(1)
	local seat, moves = play_on(node, count)
	local drawn = refills * BATCH - (BATCH_BYTES - used[1]) / 8
	count_moves(drawn / 2)
	return seat, moves, drawn
end
