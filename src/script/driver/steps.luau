-- Moves made one at a time, and the copies and guesses that search plays on.

function driver.step(node, index, seed)
	set_seed(seed)
	context.events = node.events
	local play = node.game.play
	running = play
	play(node.state, node.moves[index], node.rules)
	return settle(node)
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
