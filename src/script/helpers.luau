--!native
-- The `lab` table that scripts see. Its types are in templates/lab.d.luau.
local random, hear, globals, tr = ...

-- Set by the driver: the seed of this move's chance (-1 when chance may not be used, and -2 when the driver steers it), then how many
-- numbers have been drawn from it. A buffer is the cheapest thing that two chunks can share.
local chance: buffer = buffer.create(16)
local listening, counting = false, false
local context = { chance = chance, events = false, players = 18 }
local lab = {}

function context.listen(to_lines, to_cards)
	listening, counting = to_lines, to_cards
end

local function no_list(helper, value)
	return tr(`{helper} needs a list, not {value}`, `{helper} には {value} ではなくリストを渡してください`)
end

local function no_notes(helper, value)
	return tr(
		`{helper} needs a list from the state first, such as state.shown, not {value}`,
		`{helper} の最初の引数には、{value} ではなく、state.shown のような状態の中のリストを渡してください`
	)
end

-- The audit is told, so that the run is refused before it starts.
local function refuse_seat(seat, helper)
	local found = if type(seat) == "string" then `"{seat}"` else tostring(seat)
	local message = tr(
		`{helper} needs a seat from 1 to {context.players}, not {found}`,
		`{helper} には、{found} ではなく、何番手かを表す 1〜{context.players} の数を渡してください`
	)
	context.bad_seat(message)
	error(message, 3)
end

local function is_seat(seat)
	return type(seat) == "number" and seat >= 1 and seat <= context.players and seat % 1 == 0
end

-- Where the seed of a draw is none.
local function unseeded_number(seed, sides, list, probability)
	if seed ~= -2 then
		error(tr(
			"chance can be used only in `setup`, `play`, `hide` and an agent's `choose`",
			"乱数を使えるのは `setup`、`play`、`hide` と、エージェントの `choose` の中だけです"
		), 0)
	end
	return context.steer(sides, list, probability)
end

-- A number in [0, 1). The first is the seed itself, so most moves never call out of the VM.
-- The arguments say what it is for, so that the driver can make the same thing happen again.
local function uniform(sides, list, probability): number
	local seed, draws = buffer.readf64(chance, 0), buffer.readf64(chance, 8)
	buffer.writef64(chance, 8, draws + 1)
	return if seed < 0 then unseeded_number(seed, sides, list, probability) elseif draws == 0 then seed else random(seed, draws)
end

local function place_in(list)
	return math.floor(uniform(#list, list) * #list) + 1
end

function lab.roll(sides)
	sides = sides or 6
	if type(sides) ~= "number" or not (sides >= 1) or math.floor(sides) ~= sides then
		error(tr(`a die cannot have {sides} sides`, `面の数が {sides} のサイコロは振れません`), 2)
	end
	return math.floor(uniform(sides) * sides) + 1
end

function lab.chance(probability)
	if context.on_chance then
		context.on_chance(probability)
	end
	return uniform(nil, nil, probability) < probability
end

function lab.pick(list)
	local _ = type(list) == "table" or error(no_list("lab.pick", list), 2)
	return if #list > 0 then list[place_in(list)] else nil
end

-- An empty list with the room that one gets by growing to this length. The room decides `#list` once it has holes.
local function list_for(length: number)
	return table.create(if length <= 2 then length else bit32.lshift(1, 32 - bit32.countlz(length - 1)))
end

local function copies_of(card): number
	local copies = if type(card) == "table" then card.copies or 1 else card
	return if copies + 0 >= 1 then copies // 1 else 0
end

local function sorted_deck(cards)
	local names, size = table.create(8), 0
	for name, card in cards do
		local copies = copies_of(card)
		if copies > 0 then
			table.insert(names, name)
			size += copies
		end
	end
	table.sort(names)
	local deck, last = list_for(size), 0
	for _, name in ipairs(names) do
		local first = last + 1
		last += copies_of(cards[name])
		for place = first, last do
			deck[place] = name
		end
	end
	return deck
end

-- Those of the rules, which never change.
local known_decks = setmetatable({}, { __mode = "k" })

local function never_changes(cards)
	for _, card in cards do
		if type(card) == "table" and (not table.isfrozen(card) or getmetatable(card)) then
			return false
		end
	end
	return not getmetatable(cards)
end

function lab.deck(cards)
	local _ = type(cards) == "table" or error(no_list("lab.deck", cards), 2)
	local known = known_decks[cards]
	if not known and table.isfrozen(cards) and never_changes(cards) then
		known = sorted_deck(cards)
		known_decks[cards] = known
	end
	return if known then table.clone(known) else sorted_deck(cards)
end

local function draw(deck, discards)
	local _ = type(deck) == "table" or error(no_list("lab.draw", deck), 2)
	if #deck == 0 and discards then
		if context.on_reshuffle then
			context.on_reshuffle(discards)
		end
		table.move(discards, 1, #discards, 1, deck)
		table.clear(discards)
	end
	local size = #deck
	if size == 0 then
		return nil
	end
	local place = math.floor(uniform(size, deck) * size) + 1
	local card = deck[place]
	deck[place] = deck[size]
	deck[size] = nil
	return card
end
lab.draw = draw

function lab.deal(deck, count, discards)
	local is_whole = type(deck) == "table" and type(count) == "number" and count >= 1 and count <= #deck
	local hand = if is_whole then list_for(count // 1) else {}
	for index = 1, count do
		hand[index] = draw(deck, discards)
	end
	return hand
end

function lab.remove(list, item)
	local _ = type(list) == "table" or error(no_list("lab.remove", list), 2)
	return table.remove(list, table.find(list, item) or error(tr(`{item} is not in the list`, `{item} はリストにありません`), 2))
end

function lab.count(list, item)
	local _ = type(list) == "table" or error(no_list("lab.count", list), 2)
	local count = 0
	for _, other in list do
		count += if other == item then 1 else 0
	end
	return count
end

function lab.unique(list)
	local _ = type(list) == "table" or error(no_list("lab.unique", list), 2)
	local unique, last = {}, nil
	for _, item in list do
		-- Copies mostly lie together.
		if not rawequal(item, last) and not table.find(unique, item) then
			table.insert(unique, item)
		end
		last = item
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

local function before(a, b)
	return if type(a) == type(b) then a < b else type(a) < type(b)
end

local function card_text(card, depth)
	if type(card) ~= "table" then
		return if type(card) == "function" then "" else tostring(card)
	end
	local fields = {}
	for key, value in if depth > 0 then card else {} do
		table.insert(fields, `{key}={card_text(value, depth - 1)}`)
	end
	table.sort(fields)
	return `({table.concat(fields, " ")})`
end

-- Sorting the pool first makes the result independent of where the cards really were.
local function sort_pool(pool)
	local texts = nil
	for _, card in pool do
		if type(card) == "table" or type(card) == "boolean" then
			texts = texts or {}
			texts[card] = card_text(card, 3)
		end
	end
	table.sort(pool, if texts then function(a, b) return before(texts[a] or a, texts[b] or b) end else before)
end

-- Deals the piles again from their pooled cards. Each keeps its size, and the number of first cards in `kept`.
local function deal_again(piles, kept)
	local pool = {}
	for index, cards in piles do
		local _ = type(cards) == "table" or error(tr(
			`only a list of cards can be hidden, not {cards}`,
			`隠せるのはカードのリストだけです。{cards} は隠せません`
		), 3)
		table.move(cards, (kept[index] or 0) + 1, #cards, #pool + 1, pool)
	end
	sort_pool(pool)
	for index, cards in piles do
		for place = (kept[index] or 0) + 1, #cards do
			cards[place] = lab.draw(pool)
		end
		if context.on_dealt_again then
			context.on_dealt_again(cards, (kept[index] or 0) + 1)
		end
	end
end

local NONE_KEPT = table.freeze({})

function lab.hide_piles(...)
	deal_again({ ... }, NONE_KEPT)
end

function lab.hide_hands(hands, seat, ...)
	local _ = type(hands) == "table" or error(no_list("lab.hide_hands", hands), 2)
	local _ = is_seat(seat) or refuse_seat(seat, "lab.hide_hands")
	local hidden = { ... }
	for other, hand in ipairs(hands) do
		if other ~= seat then
			table.insert(hidden, hand)
		end
	end
	deal_again(hidden, NONE_KEPT)
end

local function is_note(note, seat, owner, card)
	return (not seat or note.seat == seat) and note.owner == owner and (card == nil or note.card == card)
end

local function notes_of(shown, seat, owner, card)
	local count = 0
	for _, note in shown do
		count += if is_note(note, seat, owner, card) then 1 else 0
	end
	return count
end

function lab.show(shown, seat, owner, cards)
	local _ = type(shown) == "table" or error(no_notes("lab.show", shown), 2)
	local _ = cards ~= nil or error(tr(
		"lab.show needs the card, or a list of cards, last",
		"lab.show の最後の引数には、カードかカードのリストを渡してください"
	), 2)
	local _ = is_seat(seat) or refuse_seat(seat, "lab.show")
	local _ = is_seat(owner) or refuse_seat(owner, "lab.show")
	cards = if type(cards) == "table" then cards else { cards }
	for _, card in cards do
		-- To see a card again is not to see another copy of it.
		if notes_of(shown, seat, owner, card) < lab.count(cards, card) then
			table.insert(shown, { seat = seat, owner = owner, card = card })
		end
	end
end

function lab.forget(shown, owner, card)
	local _ = type(shown) == "table" or error(no_notes("lab.forget", shown), 2)
	local _ = is_seat(owner) or refuse_seat(owner, "lab.forget")
	local has_forgotten = {}
	for index = #shown, 1, -1 do
		local note = shown[index]
		if is_note(note, nil, owner, card) and (card == nil or not has_forgotten[note.seat]) then
			has_forgotten[note.seat] = true
			table.remove(shown, index)
		end
	end
end

-- Moves the cards that `seat` was shown to the front of the hand, and counts them.
local function bring_forward(shown, seat, owner, hand)
	local count = 0
	for _, note in shown do
		local place = is_note(note, seat, owner) and table.find(hand, note.card, count + 1)
		if place then
			count += 1
			hand[count], hand[place] = hand[place], hand[count]
		end
	end
	return count
end

function lab.hide_unseen(shown, hands, seat, ...)
	local _ = type(shown) == "table" and type(hands) == "table" or error(tr(
		"write lab.hide_unseen(shown, hands, seat, deck)",
		"lab.hide_unseen(shown, hands, seat, deck) の形で書いてください"
	), 2)
	local _ = is_seat(seat) or refuse_seat(seat, "lab.hide_unseen")
	local hidden, kept = { ... }, {}
	for owner = 1, table.maxn(hands) do
		if owner ~= seat and hands[owner] then
			table.insert(hidden, hands[owner])
			kept[#hidden] = bring_forward(shown, seat, owner, hands[owner])
		end
	end
	deal_again(hidden, kept)
	-- What the others were shown of those hands would give them away, so it is guessed too.
	local noted = {}
	for _, note in shown do
		local hand = note.seat ~= seat and note.owner ~= seat and hands[note.owner]
		if hand then
			local pair = `{note.seat} {note.owner}`
			noted[pair] = noted[pair] or table.clone(hand)
			note.card = lab.draw(noted[pair]) or false
		end
	end
end

-- With an action, each option is a move of it. Equal options are one move.
local function as_moves(options, action)
	local distinct = lab.unique(options)
	if action == nil then
		return distinct, distinct
	end
	local moves = table.create(#distinct)
	for index, option in distinct do
		local move = if type(option) == "table" then table.clone(option) else { option = option }
		move.action = move.action or action
		moves[index] = move
	end
	return distinct, moves
end

function lab.ask(seat, options, action)
	if type(options) ~= "table" then
		error(tr(
			`lab.ask needs a seat and then a list of options, not {options}`,
			`lab.ask には、何番手かに続けて、{options} ではなく選択肢のリストを渡してください`
		), 2)
	elseif #options == 0 then
		error(tr(
			"lab.ask has no options. Ask only when there is something to choose, or add a \"pass\"",
			"lab.ask に選択肢がありません。選べるものがあるときだけ尋ねるか、\"pass\" を加えてください"
		), 2)
	elseif action ~= nil and type(action) ~= "string" then
		error(tr(
			`after its options, lab.ask takes the name of an action, not {action}`,
			`lab.ask の選択肢の後には、{action} ではなくアクションの名前を渡してください`
		), 2)
	end
	local _ = is_seat(seat) or refuse_seat(seat, "lab.ask")
	local distinct, moves = as_moves(options, action)
	local index, refusal = context.ask(seat, moves)
	return distinct[index or error(refusal, 2)]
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
	local _ = type(picks) == "table" or error(no_list("lab.hide_picks", picks), 2)
	local _ = is_seat(seat) or refuse_seat(seat, "lab.hide_picks")
	for other in picks do
		if other ~= seat then
			picks[other] = lab.pick(if type(options) == "function" then options(other) else options)
		end
	end
end

local function sentence(...)
	local words = {}
	for index = 1, select("#", ...) do
		words[index] = tostring((select(index, ...)))
	end
	return table.concat(words, " ")
end

function lab.say(...)
	if listening then
		hear("line", 0, sentence(...))
	end
end

function lab.whisper(seat, ...)
	local _ = seat == 0 or is_seat(seat) or refuse_seat(seat, "lab.whisper")
	if listening then
		hear("secret", seat, sentence(...))
	end
end

function lab.card(seat, name)
	local _ = is_seat(seat) or refuse_seat(seat, "lab.card")
	if counting then
		hear("card", seat, tostring(name))
	end
end

function lab.event(name, amount)
	local events = context.events
	if not events or events[name] == nil then
		error(tr(
			`the event "{name}" is not listed in the game's \`events\``,
			`イベント "{name}" がゲームの \`events\` にありません`
		), 2)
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
	error(tr(
		"the lab seeds every game itself: remove math.randomseed",
		"乱数のシードは lab がゲームごとに設定します。math.randomseed を削除してください"
	), 2)
end

return context
