-- What the chunks that are loaded later, such as the solver's, use of this one.

driver.internals = {
	context = context,
	lent = lent,
	copy = copy,
	words = words,
	outcome = outcome,
	set_seed = set_seed,
	stream = stream,
	settle = settle,
	hide_state = hide_state,
	change_between = change_between,
	between_games = between_games,
}

-- Readies a call of the node's `play` whose chance is steered, and whose questions go to `choose`.
function driver.internals.begin_play(node, choose)
	playing, running, answer, context.events = node, node.game.play, choose, node.events
	set_seed(STEERED)
end

function driver.internals.set_up(node)
	playing, context.events = nil, node.events
	set_seed(STEERED)
	return enter(node.game.setup, node.rules)
end

-- Whose turn it is, without their moves.
function driver.internals.seat_of(node)
	return if node.game.turn then enter(node.game.turn, node.state, node.rules) else node.state.seat
end
