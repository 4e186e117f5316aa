--!native
-- The `lab` table that scripts see. Its types are in templates/lab.d.luau.
local random, hear, globals = ...

-- What the driver tells the helpers: a first random number (negative once it is used), whether a replay
-- is listening, and the counts of the game's events.
local context = { spare = -1, listening = false, events = false }
local lab = {}

-- A number in [0, 1).
local function uniform()
	local spare = context.spare
	if spare >= 0 then
		context.spare = -1
		return spare
	end
	return random() or error("chance can be used only in `setup`, `play`, `hide` and an agent's `choose`", 0)
end

local function expect_list(value, helper)
	if type(value) ~= "table" then
		error(`lab.{helper} needs a list, not {value}`, 3)
	end
end

function lab.roll(sides)
	sides = sides or 6
	if type(sides) ~= "number" or not (sides >= 1) or sides % 1 ~= 0 then
		error(`a die cannot have {sides} sides`, 2)
	end
	return math.floor(uniform() * sides) + 1
end

function lab.chance(probability)
	return uniform() < probability
end

function lab.pick(list)
	expect_list(list, "pick")
	return if #list > 0 then list[lab.roll(#list)] else nil
end

function lab.deck(cards)
	expect_list(cards, "deck")
	local deck = {}
	for name, card in cards do
		for _ = 1, if type(card) == "table" then card.copies or 1 else card do
			table.insert(deck, name)
		end
	end
	table.sort(deck)
	return deck
end

function lab.draw(deck, discards)
	expect_list(deck, "draw")
	if #deck == 0 and discards then
		table.move(discards, 1, #discards, 1, deck)
		table.clear(discards)
	end
	local size = #deck
	if size == 0 then
		return nil
	end
	local place = lab.roll(size)
	local card = deck[place]
	deck[place] = deck[size]
	deck[size] = nil
	return card
end

function lab.deal(deck, count, discards)
	local hand = {}
	for index = 1, count do
		hand[index] = lab.draw(deck, discards)
	end
	return hand
end

function lab.remove(list, item)
	expect_list(list, "remove")
	return table.remove(list, table.find(list, item) or error(`{item} is not in the list`, 2))
end

function lab.count(list, item)
	expect_list(list, "count")
	local count = 0
	for _, other in list do
		count += if other == item then 1 else 0
	end
	return count
end

function lab.unique(list)
	expect_list(list, "unique")
	local unique = {}
	for _, item in list do
		if not table.find(unique, item) then
			table.insert(unique, item)
		end
	end
	return unique
end

function lab.range(from, to)
	local numbers = {}
	for number = from, to do
		table.insert(numbers, number)
	end
	return numbers
end

function lab.each(players, value)
	local values = table.create(players)
	for seat = 1, players do
		values[seat] = if type(value) == "function" then value(seat) elseif type(value) == "table" then table.clone(value) else value
	end
	return values
end

function lab.next_seat(seat, players)
	return seat % players + 1
end

-- Sorting the pool first makes the result independent of where the cards really were.
local function before(a, b)
	if type(a) == "table" or type(b) == "table" then
		error("hidden cards must be names or numbers; look their details up in a table", 0)
	end
	return if type(a) == type(b) then a < b else type(a) < type(b)
end

function lab.hide_hands(hands, seat, ...)
	expect_list(hands, "hide_hands")
	local hidden, pool = { ... }, {}
	for other, hand in ipairs(hands) do
		if other ~= seat then
			table.insert(hidden, hand)
		end
	end
	for _, cards in hidden do
		table.move(cards, 1, #cards, #pool + 1, pool)
	end
	table.sort(pool, before)
	for _, cards in hidden do
		for place = 1, #cards do
			cards[place] = lab.draw(pool)
		end
	end
end

function lab.waiting(picks, players)
	for seat = 1, players do
		if picks[seat] == nil then
			return seat
		end
	end
	return nil
end

function lab.hide_picks(picks, seat, options)
	expect_list(picks, "hide_picks")
	for other in picks do
		if other ~= seat then
			picks[other] = lab.pick(if type(options) == "function" then options(other) else options)
		end
	end
end

function lab.say(...)
	if context.listening then
		local words = {}
		for index = 1, select("#", ...) do
			words[index] = tostring((select(index, ...)))
		end
		hear(table.concat(words, " "))
	end
end

function lab.event(name, amount)
	local events = context.events
	if not events or events[name] == nil then
		error(`the event "{name}" is not listed in the game's \`events\``, 2)
	end
	events[name] += amount or 1
end

globals.lab = lab
globals.print = lab.say

function globals.math.random(low, high)
	if high then
		return low - 1 + lab.roll(high - low + 1)
	end
	return if low then lab.roll(low) else uniform()
end

function globals.math.randomseed()
	error("the lab seeds every game itself: remove math.randomseed", 2)
end

return context
