-- Values to bytes and back. position_key.rs reads the same form.
--
-- A value is a tag and then its contents. A table's are its metatable if it has one, the items of its list, END, the
-- rest of its keys and values, and END again.

local END, FALSE, TRUE, NUMBER, TEXT, TABLE, PILE, CONSTANT, REPEAT, METATABLE, FIRST_SMALL = 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 16
local MOST_BYTES = 8 * 1024 * 1024
-- A state that is larger than this may overrun the buffer, which is an error too.
local ROOM = 256 * 1024

local out: buffer = buffer.create(MOST_BYTES + ROOM)
solver.out = out

-- What a copy of a state would share is written by its number, which is the same in every VM.
local constants_of = setmetatable({}, { __mode = "k" })

local function constants(game, rules)
	local known = constants_of[game]
	if not known or known.rules ~= rules then
		known = { rules = rules, list = driver.reachable({ rules, game }), numbers = {} }
		for number, value in known.list do
			known.numbers[value] = number
		end
		constants_of[game] = known
	end
	return known
end

-- For the value that is being written: the constants' numbers, the piles, and the tables that have been met.
local numbers, piles, written, written_count = nil, {}, {}, 0

local function write_number_of(at: number, tag: number, number: number): number
	buffer.writeu8(out, at, tag)
	buffer.writeu32(out, at + 1, number)
	return at + 5
end

local function unwritable(kind)
	obstruct("unfit", tr(
		`its state or a move holds a {kind} that was made during the game. Keep only names, numbers and plain tables there`,
		`状態か手に、ゲーム中に作られた {kind} が入っています。名前、数、普通のテーブルだけを入れてください`
	))
end

local write_table

local function write(at: number, value): number
	if type(value) == "number" then
		if value >= 0 and value < 256 - FIRST_SMALL and value // 1 == value then
			buffer.writeu8(out, at, value + FIRST_SMALL)
			return at + 1
		end
		buffer.writeu8(out, at, NUMBER)
		buffer.writef64(out, at + 1, value)
		return at + 9
	elseif type(value) == "string" then
		buffer.writestring(out, write_number_of(at, TEXT, #value), value)
		return at + 5 + #value
	elseif type(value) == "boolean" then
		buffer.writeu8(out, at, if value then TRUE else FALSE)
		return at + 1
	end
	local number = numbers[value]
	if type(value) == "table" and not (number and table.isfrozen(value)) then
		return write_table(at, value, nil)
	end
	return write_number_of(at, CONSTANT, number or unwritable(type(value)))
end

-- With `fields`, it leaves out the names that are not among them.
function write_table(at: number, value, fields): number
	if written[value] then
		return write_number_of(at, REPEAT, written[value])
	end
	written_count += 1
	written[value] = written_count
	buffer.writeu8(out, at, if piles[value] then PILE else TABLE)
	at += 1
	local metatable = getmetatable(value)
	if metatable and not fields then
		at = write_number_of(at, METATABLE, numbers[metatable] or unwritable("metatable"))
	end
	local place = 1
	for key, item in next, value do
		if place > 0 and type(key) == "number" and key == place then
			place += 1
		elseif fields and type(key) == "string" and not fields[key] then
			continue
		else
			if place > 0 then
				buffer.writeu8(out, at, END)
				at, place = at + 1, 0
			end
			at = write(at, key)
		end
		-- Most values are small numbers, which are not worth a call.
		if type(item) == "number" and item >= 0 and item < 256 - FIRST_SMALL and item // 1 == item then
			buffer.writeu8(out, at, item + FIRST_SMALL)
			at += 1
		else
			at = write(at, item)
		end
	end
	buffer.writeu16(out, at, END)
	return at + if place > 0 then 2 else 1
end

-- `path` has the keys down to some piles, with "*" for any number.
local function mark_piles(value, path, depth)
	if type(value) ~= "table" then
		return
	elseif depth > #path then
		piles[value] = true
	elseif path[depth] ~= "*" then
		mark_piles(rawget(value, path[depth]), path, depth + 1)
	else
		for key, item in next, value do
			mark_piles(if type(key) == "number" then item else nil, path, depth + 1)
		end
	end
end

local function begin_writing(node)
	numbers, written_count = (if node.game == setting.game then setting.constants else constants(node.game, node.rules)).numbers, 0
	table.clear(written)
	table.clear(piles)
end

local function write_value(at: number, node, value): number
	begin_writing(node)
	return write(at, value)
end

-- As much of the node's state as the abstraction keeps.
local function write_state(at: number, node): number
	begin_writing(node)
	for _, path in ipairs(setting.piles) do
		mark_piles(node.state, path, 1)
	end
	return write_table(at, node.state, setting.fields)
end

-- `made` gets each table, for those that repeat.
local function read(bytes: buffer, at: number, made): (any, number)
	local tag = buffer.readu8(bytes, at)
	if tag >= FIRST_SMALL then
		return tag - FIRST_SMALL, at + 1
	elseif tag == TEXT then
		local length = buffer.readu32(bytes, at + 1)
		return buffer.readstring(bytes, at + 5, length), at + 5 + length
	elseif tag == NUMBER then
		return buffer.readf64(bytes, at + 1), at + 9
	elseif tag == FALSE or tag == TRUE then
		return tag == TRUE, at + 1
	elseif tag == CONSTANT or tag == REPEAT or tag == METATABLE then
		return (if tag == REPEAT then made else setting.constants.list)[buffer.readu32(bytes, at + 1)], at + 5
	end
	local value, metatable, key, item = {}, nil, nil, nil
	table.insert(made, value)
	at += 1
	if buffer.readu8(bytes, at) == METATABLE then
		metatable, at = read(bytes, at, made)
	end
	while buffer.readu8(bytes, at) ~= END do
		item, at = read(bytes, at, made)
		table.insert(value, item)
	end
	at += 1
	while buffer.readu8(bytes, at) ~= END do
		key, at = read(bytes, at, made)
		item, at = read(bytes, at, made)
		value[key] = item
	end
	return if metatable then setmetatable(value, metatable) else value, at + 1
end
