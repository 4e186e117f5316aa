-- Stretches of a game that are played without leaving the VM.

-- For each stream that Rust has lent (chance first), a batch of its numbers and the bytes read from that.
local batches, used, refills = {}, {}, 0
local BATCH = 32
local BATCH_BYTES = 8 * BATCH
-- Each seat's agent: the settings of one of the script's, an adopted one, or false for a random player.
local seated = {}
-- Whether the seats draw from the stream of chance, as in a search, and not from their own.
local shares_stream = false
-- The moves and the answers of this call.
local decisions = 0

local function next_number(stream)
	local at = used[stream]
	if at == BATCH_BYTES then
		refill(stream, batches[stream])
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
	local stream = if shares_stream then 1 else seat + 1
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
	decisions += 1
	set_seed(-1)
	local index = decide(node, seat, moves, seated[seat])
	node.asking, running = false, node.game.play
	set_seed(next_number(1))
	return index
end

-- The function of each seat's agent, if it is one of the script's.
local choosers = {}

-- Plays up to `count` moves, exactly as the agents and `step` would. A call costs as much as a simple move does,
-- so the loop has `decide`, `next_number` and `driver.choose` written out.
local function play_on(node, count: number)
	playing, answer, context.events = node, answer_at_once, node.events
	if node.play then
		finish_waiting(node, answer_at_once(node.seat, node.moves))
		count -= 1
	end
	if not node.seat then
		return 0, 0
	end
	for seat, agent in ipairs(seated) do
		choosers[seat] = type(agent) == "table" and chooser_of(node.game, agent)
	end
	-- Locals are quicker to reach than upvalues.
	local chance: buffer, dice: buffer = chance, batches[1]
	local agents, choosers, batches, used = seated, choosers, batches, used
	local state, rules, play, turn, list = node.state, node.rules, node.game.play, node.game.turn, node.game.moves
	local seat, moves = node.seat, node.moves
	local agent, options, is_listed = agents[seat], #moves, type(list) == "function"
	local streams_apart = if shares_stream then 0 else 1
	for made = 1, count do
		local stream, move = seat * streams_apart + 1, nil
		if type(agent) == "function" then
			node.seat, node.moves = seat, moves
			buffer.writef64(chance, 0, -1)
			move = moves[agent(node, next_number, stream)]
		else
			local luck: buffer, at: number = batches[stream], used[stream]
			if at == BATCH_BYTES then
				refill(stream, luck)
				at, refills = 0, refills + 1
			end
			used[stream] = at + 8
			local number = buffer.readf64(luck, at)
			if agent then
				local choose = choosers[seat]
				buffer.writef64(chance, 0, number)
				buffer.writef64(chance, 8, 0)
				running = choose
				move = choose(state, seat, moves, rules, agent)
				local index = 1
				while index <= options and not rawequal(moves[index], move) do
					index += 1
				end
				if index > options or move == nil then
					node.seat, node.moves = seat, moves
					move = moves[index_chosen(node, move, choose, agent.kind)]
				end
			else
				move = moves[math.floor(number * options) + 1]
			end
		end
		local at: number = used[1]
		if at == BATCH_BYTES then
			refill(1, dice)
			at, refills = 0, refills + 1
		end
		used[1] = at + 8
		buffer.writef64(chance, 0, buffer.readf64(dice, at))
		buffer.writef64(chance, 8, 0)
		running = play
		play(state, move, rules)
		if turn then
			buffer.writef64(chance, 0, -1)
			running = turn
			seat = turn(state, rules)
		else
			seat = state.seat
		end
		agent = agents[seat]
		if agent ~= nil and is_listed then
			buffer.writef64(chance, 0, -1)
			running = list
			moves = list(state, rules)
			options = if type(moves) == "table" then #moves else 0
		end
		if agent == nil or options == 0 then
			decisions += made
			return settle(node)
		end
	end
	set_seed(-1)
	decisions += count
	node.seat, node.moves = seat, moves
	return seat, options
end

-- The first call of a game gives each seat's agent. It also says how many decisions were made.
function driver.run(node, count, ...)
	local players = select("#", ...)
	if players > 0 then
		seated, shares_stream = table.create(players, false), false
		for seat = 1, players do
			seated[seat] = select(seat, ...) or false
		end
		borrow_streams(players + 1)
	end
	count_moves(count)
	decisions = 0
	local seat, moves = play_on(node, count)
	return seat, moves, decisions
end

-- Random moves for a search. It also says how many numbers it took from the one stream.
function driver.play_out(node, count)
	if not shares_stream or #seated ~= node.rules.players then
		seated, shares_stream = table.create(node.rules.players, false), true
	end
	borrow_streams(1)
	local seat, moves = play_on(node, count)
	local drawn = refills * BATCH - (BATCH_BYTES - used[1]) / 8
	count_moves(drawn / 2)
	return seat, moves, drawn
end
