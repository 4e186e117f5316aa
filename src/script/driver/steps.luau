-- Moves made one at a time, and the copies and guesses that search plays on.

function driver.step(node, index, seed)
	count_moves(if node.play then 0 else 1)
	if ASKS then
		return take_step(node, index, numbers_of(seed))
	end
	set_seed(seed)
	context.events = node.events
	local play = node.game.play
	running = play
	play(node.state, node.moves[index], node.rules)
	return settle(node)
end

function driver.clone(node)
	count_moves(1)
	return if node.play then copy_waiting(node) else copy_node(node)
end

function driver.hide(node, seat, seed)
	if node.play then
		return hide_waiting(node, seat, seed)
	end
	hide_state(node, seat, seed)
	return settle(node)
end
