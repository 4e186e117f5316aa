-- The lab's own agents, rebuilt here from their definitions so that they can play without leaving the VM. Each must
-- choose as its original does, from the same numbers.
--
-- An agent is a function of a node, a function that gives random numbers, and that function's argument.

local function bits_in(number)
	local rest, count = math.floor(math.abs(number)), 0
	if rest >= 2 ^ 64 then return 64 end
	while rest > 0 do
		rest, count = rest // 2, count + rest % 2
	end
	return count
end

-- As in Rust, a value that is not a number gives way to the other.
local function least(x, y) return if x ~= x then y else math.min(x, y) end
local function greatest(x, y) return if x ~= x then y else math.max(x, y) end

-- Each makes a function of a node and a move, from two such functions.
local OPERATORS = {
	negate = function(a) return function(n, m) return -a(n, m) end end,
	["not"] = function(a) return function(n, m) return if a(n, m) == 0 then 1 else 0 end end,
	abs = function(a) return function(n, m) return math.abs(a(n, m)) end end,
	count_bits = function(a) return function(n, m) return bits_in(a(n, m)) end end,
	add = function(a, b) return function(n, m) return a(n, m) + b(n, m) end end,
	subtract = function(a, b) return function(n, m) return a(n, m) - b(n, m) end end,
	multiply = function(a, b) return function(n, m) return a(n, m) * b(n, m) end end,
	min = function(a, b) return function(n, m) return least(a(n, m), b(n, m)) end end,
	max = function(a, b) return function(n, m) return greatest(a(n, m), b(n, m)) end end,
	less = function(a, b) return function(n, m) return if a(n, m) < b(n, m) then 1 else 0 end end,
	at_most = function(a, b) return function(n, m) return if a(n, m) <= b(n, m) then 1 else 0 end end,
	greater = function(a, b) return function(n, m) return if a(n, m) > b(n, m) then 1 else 0 end end,
	at_least = function(a, b) return function(n, m) return if a(n, m) >= b(n, m) then 1 else 0 end end,
	equal = function(a, b) return function(n, m) return if a(n, m) == b(n, m) then 1 else 0 end end,
	unequal = function(a, b) return function(n, m) return if a(n, m) ~= b(n, m) then 1 else 0 end end,
	["and"] = function(a, b) return function(n, m) return if a(n, m) ~= 0 and b(n, m) ~= 0 then 1 else 0 end end,
	["or"] = function(a, b) return function(n, m) return if a(n, m) ~= 0 or b(n, m) ~= 0 then 1 else 0 end end,
	divide = function(a, b, refusal)
		return function(n, m)
			local top, bottom = a(n, m), b(n, m)
			return if bottom == 0 then error(refusal, 0) else top / bottom
		end
	end,
}

-- An expression is a list: its kind, then its parts. `refusal` is the error for a division by zero.
local function compile(expression, refusal)
	local kind, first, second = expression[1], expression[2], expression[3]
	if kind == "constant" then
		return function() return first end
	elseif kind == "feature" then
		return function(node) return feature_of(node, node.game.features[first], node.seat, first) end
	elseif kind == "move_feature" then
		return function(node, move) return feature_of(node, node.game.move_features[first], move, first) end
	elseif kind == "named" then
		local path = split_path(first)
		return function(node, move) return read(node, move, path) end
	end
	return OPERATORS[kind](compile(first, refusal), second and compile(second, refusal), refusal)
end

-- For the test that compares it with `Expr::eval`.
driver.compile = compile

local function mentions_all(move, required)
	for _, word in ipairs(required) do
		if not mentions(move, word) then
			return false
		end
	end
	return true
end

-- The index of the move that a line yields, if it yields one. `actions` has each move's.
local function try_line(line, node, moves, actions)
	local action, required, condition, score = line.action, line.words, line.condition, line.score
	local best, top = nil, nil
	for index = 1, #moves do
		if actions[index] ~= action or required and not mentions_all(moves[index], required) then
			continue
		elseif condition and (line.tests_moves or not best) and condition(node, moves[index]) == 0 then
			if line.tests_moves then
				continue
			end
			break
		elseif not score then
			return index
		end
		local value = score(node, moves[index])
		if not best or value > top then
			best, top = index, value
		end
	end
	return best
end

local function indices_of(names)
	local indices = {}
	for index, name in names or indices do
		indices[name] = indices[name] or index
	end
	return indices
end

local function list_agent(definition, fallback, counts)
	local lines, actions, action_named = {}, {}, nil
	for index, line in definition.lines do
		lines[index] = {
			action = line.action,
			bit = bit32.lrotate(1, line.action),
			words = #line.words > 0 and line.words,
			tests_moves = line.tests_moves,
			condition = line.condition and compile(line.condition, line.refusal) or false,
			score = line.score and compile(line.score, line.refusal) or false,
		}
		counts[index] = 0
	end
	counts[#lines + 1] = 0
	return function(node, draw, from)
		local moves = node.moves
		action_named = action_named or indices_of(node.game.actions)
		-- A bit for each action that is legal, or for several that are 32 apart.
		local legal = 0
		for index = 1, #moves do
			local move = moves[index]
			local name = if type(move) == "table" then move.action else move
			local action = action_named[name] or action_of(node, move)
			actions[index], legal = action, bit32.bor(legal, bit32.lrotate(1, action))
		end
		for index, line in ipairs(lines) do
			local chosen = bit32.btest(legal, line.bit) and try_line(line, node, moves, actions)
			if chosen then
				counts[index] += 1
				return chosen
			end
		end
		counts[#lines + 1] += 1
		return fallback(node, draw, from)
	end
end

local function random_agent(node, draw, from)
	return math.floor(draw(from) * #node.moves) + 1
end

-- It also gives the decisions that each line of a priority list will have made.
function driver.adopt(definition)
	local agent, counts = random_agent, {}
	if definition.lines then
		agent = list_agent(definition, driver.adopt(definition.fallback), counts)
	elseif definition.own then
		local settings = definition.own
		agent = function(node, draw, from) return driver.choose(node, settings, draw(from)) end
	end
	local blunder = definition.blunder or 0
	if blunder == 0 then
		return agent, counts
	end
	return function(node, draw, from)
		return (if draw(from) < blunder then random_agent else agent)(node, draw, from)
	end, counts
end
