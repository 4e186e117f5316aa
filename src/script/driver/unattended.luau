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
