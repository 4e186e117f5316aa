-- What agents ask about the legal moves.

function driver.keys(node)
	local keys = table.create(#node.moves)
	for index, move in ipairs(node.moves) do
		keys[index] = words(move)
	end
	return keys
end

-- The position of each legal move's action in the game's `actions`. An option that has none is a `choose`,
-- which the lab lists last unless the game does.
function driver.actions(node)
	local actions, found = node.game.actions, table.create(#node.moves, 1)
	for index, move in if actions then node.moves else {} do
		local name = if type(move) == "table" then move.action else move
		found[index] = name ~= nil and table.find(actions, name)
			or node.asking and (type(move) ~= "table" or name == nil) and (table.find(actions, "choose") or #actions + 1)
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
