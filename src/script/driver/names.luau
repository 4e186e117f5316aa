-- What a priority line can name with no feature declared.

-- The names of the rules that are decks.
local decks = {}

function driver.name_decks(names)
	decks = names
end

-- The number that stands for a piece of text in an expression.
local codes, code_count = {}, 0
local MOST_CODES = 10000

local function as_number(value)
	if type(value) == "number" then
		return value
	elseif type(value) ~= "string" then
		return if value then 1 else 0
	elseif not codes[value] then
		if code_count == MOST_CODES then
			codes, code_count = {}, 0
		end
		codes[value], code_count = text_code(value), code_count + 1
	end
	return codes[value]
end

-- A card is a table, or the name of one in a deck of the rules.
local function card_named(node, name)
	if type(name) == "table" then
		return name
	end
	for _, deck in decks do
		local card = node.rules[deck][name]
		if card then
			return card
		end
	end
	return nil
end

local function count_in(list, item)
	local count = 0
	for _, other in ipairs(list) do
		count += if other == item or type(other) == "table" and other.name == item then 1 else 0
	end
	return count
end

-- Follows the keys of `path`. A list with an entry for each seat stands for the deciding seat's entry, and a
-- card's name for the card. Any other list is a pile: a name within it counts those cards, and itself all of them.
local function follow(node, value, path)
	local by_seat = if value == node.state then seat_lists[node.rules] else nil
	for _, key in path do
		if by_seat == true and type(value) == "table" and value[key] == nil then
			value, by_seat = value[node.seat], nil
		end
		value = if type(value) == "string" then card_named(node, value) else value
		if type(value) ~= "table" then
			return nil
		end
		by_seat = if type(by_seat) == "table" then by_seat[key] else nil
		value = if value[key] == nil and #value > 0 and type(key) == "string" then count_in(value, key) else value[key]
	end
	if by_seat == true and type(value) == "table" then
		value = value[node.seat]
	end
	return if type(value) == "table" and (#value > 0 or next(value) == nil) then #value else value
end

local function card_of(node, move)
	if type(move) ~= "table" then
		return card_named(node, move)
	end
	local usual = move.card or move.option
	if usual then
		return card_named(node, usual)
	end
	for key, value in move do
		local card = key ~= "action" and card_named(node, value)
		if card then
			return card
		end
	end
	return nil
end

-- What has the first key of `path`: the move, else its card, else the state. It may be nothing.
local function owner_of(node, move, path)
	local first = path[1]
	if type(move) == "table" and move[first] ~= nil then
		return move
	end
	local card = card_of(node, move)
	if card and card[first] ~= nil then
		return card
	elseif node.state[first] ~= nil then
		return node.state
	elseif first == "rules" then
		return node
	elseif first == "me" then
		return { me = node.seat }
	end
	local is_alias = first == "move" or first == "option" or first == "card"
	return if is_alias then { [first] = if type(move) == "table" then move.card or move.option else move } else nil
end

-- The audit sets it, to be told of each name that is read, and whether anything had it.
local on_read = nil

-- What is missing counts as 0.
local function read(node, move, path)
	local owner = owner_of(node, move, path)
	local value = follow(node, owner, path)
	if on_read and path[1] == "card" then
		on_read(table.concat(path, "."), value ~= nil)
	elseif on_read then
		on_read(path[1], owner ~= nil)
	end
	return as_number(value)
end

local function split_path(name)
	local path = string.split(name, ".")
	for index, key in path do
		path[index] = if string.match(key, "^%d+$") then tonumber(key) else key
	end
	return path
end

-- Whether the move is this word or number, or has it in a field, or has a card of that name.
local function mentions(move, word)
	if type(move) ~= "table" then
		return move == word
	end
	for _, value in move do
		if value == word or type(value) == "table" and value.name == word then
			return true
		end
	end
	return false
end

function driver.read(node, index, name)
	return read(node, node.moves[index], split_path(name))
end

function driver.mentions(node, index, word)
	return mentions(node.moves[index], word)
end
