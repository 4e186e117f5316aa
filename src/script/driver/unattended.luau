-- For a game played unattended: a batch of random numbers for chance, then one for each seat, and the
-- bytes that have been read from each.
local batches, used, seated = {}, {}, {}
local BATCH_BYTES = 8 * BATCH

local function next_number(stream)
	if used[stream] == BATCH_BYTES then
		refill(stream - 1, batches[stream])
		used[stream] = 0
	end
	used[stream] += 8
	return buffer.readf64(batches[stream], used[stream] - 8)
end

-- Nothing copies this game, so a question needs no coroutine: the seat's agent is simply called.
local function answer_at_once(seat, moves)
	local node, number = playing, next_number(seat + 1)
	local index = math.floor(number * #moves) + 1
	if seated[seat] then
		node.seat, node.moves, node.asking = seat, moves, true
		index = driver.choose(node, seated[seat], number)
		node.asking, running = false, node.game.play
	end
	set_seed(next_number(1))
	return index
end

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
	playing, answer = node, answer_at_once
	-- Locals are quicker to reach than upvalues.
	local batches, used, chance, batch_bytes, agents, choose = batches, used, chance, BATCH_BYTES, seated, driver.choose
	local state, rules, play, turn, list = node.state, node.rules, node.game.play, node.game.turn, node.game.moves
	local seat, moves, dice = node.seat, node.moves, batches[1]
	local agent, options = agents[seat], #moves
	for _ = 1, count do
		local luck, at, dice_at = batches[seat + 1], used[seat + 1], used[1]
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
		used[seat + 1], used[1] = at + 8, dice_at + 8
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
