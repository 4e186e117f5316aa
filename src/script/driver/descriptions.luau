-- A game in words and counts, for people and the design report.

-- A function that was written for the game's moves may not know a question's options. It then gives nil.
local function of_option(script_function, node, index)
	local ok, result = pcall(enter, script_function, node.state, node.moves[index], node.rules)
	if not ok and type(result) ~= "string" then
		error(result, 0)
	end
	return if ok then result else nil
end

function driver.describe(node, index)
	local describe, move = node.game.describe, node.moves[index]
	if node.asking then
		return tostring(describe and of_option(describe, node, index) or `chooses {words(move)}`)
	end
	return if describe then tostring(enter(describe, node.state, move, node.rules) or "") else `plays {words(move)}`
end

-- An answer may be private, as a card that is passed is. So in a game with secrets, others hear only its action, unless
-- `describe` has words for it. It is nil where they hear what `driver.describe` gives.
function driver.describe_to_others(node, index)
	local describe, move = node.game.describe, node.moves[index]
	if not node.asking or not node.game.hide or describe and of_option(describe, node, index) then
		return nil
	end
	return if type(move) == "table" and move.action then `chooses what to {move.action}` else "makes a choice"
end

-- In the middle of `play`, a card may be in a local and so nowhere in the state.
function driver.check(node)
	if node.game.check and not node.asking then
		enter(node.game.check, node.state, node.rules)
	end
end

-- What a seat knows of a value in words, and whether that is nothing.
local function known_words(value, depth)
	if value == HIDDEN then
		return "?", true
	elseif type(value) ~= "table" or depth == 0 then
		return if type(value) == "table" then "..." else tostring(value), false
	end
	local keys, parts, all_hidden = {}, {}, true
	for key in next, value do
		keys[#keys + 1] = if key == HIDDEN then nil else key
	end
	table.sort(keys, function(a, b)
		return if type(a) == "number" and type(b) == "number" then a < b else tostring(a) < tostring(b)
	end)
	for index, key in keys do
		local text, is_hidden = known_words(rawget(value, key), depth - 1)
		parts[index], all_hidden = if key == index then text else `{key}={text}`, all_hidden and is_hidden
	end
	if all_hidden and rawget(value, HIDDEN) then
		return "?", true
	end
	all_hidden = all_hidden and #parts > 0
	return if all_hidden then `({#parts} hidden)` else `({table.concat(parts, ", ")})`, all_hidden
end

-- Without a `view` of the script's own, a seat is shown all that it knows.
function driver.view(node, seat)
	local DEPTH = 5
	if node.game.view then
		return tostring(enter(node.game.view, node.state, seat, node.rules))
	end
	return (string.gsub(known_words(known_to(node, seat), DEPTH), "^%((.*)%)$", "%1"))
end

function driver.secret(node, index)
	local secret = node.game.secret
	if secret and node.asking then
		return not not of_option(secret, node, index)
	end
	return secret ~= nil and not not enter(secret, node.state, node.moves[index], node.rules)
end

function driver.components(node)
	local counts = {}
	for name, count in node.game.components or counts do
		counts[name] = finite(count, 'the component "%*"', enter(count, node.state, node.rules), name)
	end
	return counts
end

function driver.listen(to_lines, to_cards)
	context.listen(to_lines, to_cards)
end
