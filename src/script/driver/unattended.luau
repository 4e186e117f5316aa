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
-- so the loop makes none of its own unless something is amiss.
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
	local chance, agents = chance, seated
	local state, rules, play, turn, list = node.state, node.rules, node.game.play, node.game.turn, node.game.moves
	local seat, moves = node.seat, node.moves
	local agent = agents[seat]
	for _ = 1, count do
		local index = decide(node, seat, moves, agent)
		buffer.writef64(chance, 0, next_number(1))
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
			if type(moves) ~= "table" or #moves == 0 then
				return settle(node)
			end
		end
	end
	node.seat, node.moves = seat, moves
	return seat, #moves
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
