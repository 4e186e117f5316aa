-- What agents ask about the legal moves.

local NOTHING = table.freeze({})

function driver.keys(node)
	local keys = table.create(#node.moves)
	for index, move in ipairs(node.moves) do
		keys[index] = words(move)
	end
	return keys
end

-- For each text in a move but its action: the move's index, the text's role, and the text. A card may be a table with a
-- `name`, or one of a list.
function driver.move_texts(node)
	local found = {}
	local function add(index, role, value)
		local text = if type(value) == "table" then value.name else value
		if type(text) == "string" then
			table.insert(found, index)
			table.insert(found, role)
			table.insert(found, text)
		end
	end
	for index, move in ipairs(node.moves) do
		if type(move) ~= "table" then
			add(index, "", move)
			continue
		end
		for key, value in move do
			if key ~= "action" and (type(value) == "string" or type(value) == "table") then
				local role = `{move.action or ""} {if type(key) == "string" then key else ""}`
				add(index, role, value)
				for _, item in ipairs(if type(value) == "table" then value else NOTHING) do
					add(index, role, item)
				end
			end
		end
	end
	return found
end

-- The index of a move's action in the game's `actions`. An option that has none is a `choose`, which the lab
-- lists last unless the game does.
local function action_of(node, move)
	local actions = node.game.actions
	if not actions then
		return 1
	end
	local name = if type(move) == "table" then move.action else move
	return name ~= nil and table.find(actions, name)
		or node.asking and (type(move) ~= "table" or name == nil) and (table.find(actions, "choose") or #actions + 1)
		or #actions == 1 and 1
		or fail(if type(node.game.moves) == "function" then node.game.moves else node.game.play, tr(
			`the move {words(move)} is not one of the game's \`actions\``,
			`手 {words(move)} は、ゲームの \`actions\` のどれにも当たりません`
		))
end

function driver.actions(node)
	local found = table.create(#node.moves)
	for index, move in node.moves do
		found[index] = action_of(node, move)
	end
	return found
end

-- `subject` is the seat, or the move.
local function feature_of(node, entry, subject, name)
	local feature = if type(entry) == "table" then entry.value else entry
	running = feature
	return finite(feature, 'the feature "%*"', feature(node.state, subject, node.rules), name)
end

-- A feature of the move at `index`, or of the state if there is none.
function driver.feature(node, name, index)
	if index then
		return feature_of(node, node.game.move_features[name], node.moves[index], name)
	end
	return feature_of(node, node.game.features[name], node.seat, name)
end
