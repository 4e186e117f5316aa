-- Caravan: a deck-building game. Draw four cards and play them all, then buy one card or rest.
-- Most fame after the last round wins, then most coins on your cards. `caravan.xlsx` has the whole set of cards.
local HAND = 4
local game = {
	title = "Caravan",
	players = { min = 2, max = 4, default = 2 },
	params = {
		rounds = { default = 14, min = 1, max = 40, help = "turns for each player" },
		cards = {
			help = "the bazaar, and each player's first deck",
			fields = {
				cost = { default = 0, min = 0, max = 20 },
				coins = 0,
				fame = 0,
				start = { default = 0, min = 0, max = 10, help = "how many each player starts with" },
				effect = { default = "none", choices = { "none", "barter", "toll" } },
			},
			cards = {
				salt = { coins = 1, start = 6 },
				guide = { cost = 2, effect = "barter", start = 1, copies = 4 },
				raider = { cost = 4, coins = 1, effect = "toll", start = 1, copies = 4 },
				oasis = { cost = 3, fame = 2, copies = 12 },
			},
		},
	},
	actions = { "travel", "buy", "rest", "trade", "keep", "pay" },
}

local function draw_hand(player)
	player.hand = lab.deal(player.deck, HAND, player.discard)
end

-- "You may trade away another card in your hand, for good, for 2 coins."
local function barter(state, me)
	local options = { { action = "keep" } }
	for _, name in lab.unique(me.hand) do table.insert(options, { action = "trade", card = name }) end
	local choice = lab.ask(state.seat, options)
	if choice.card then
		lab.remove(me.hand, choice.card)
		state.coins += 2
	end
end

-- "The next player discards a card of their choice."
local function toll(state, _, rules)
	local seat = lab.next_seat(state.seat, rules.players)
	local victim = state.players[seat]
	if #victim.hand > 0 then
		table.insert(victim.discard, lab.remove(victim.hand, lab.ask(seat, victim.hand, "pay")))
	end
end

local EFFECTS = { barter = barter, toll = toll }

-- The first card in the hand that has an effect.
local function next_effect(me, rules)
	for _, name in me.hand do
		if EFFECTS[rules.cards[name].effect] then return name end
	end
end

function game.setup(rules)
	local bazaar, first_deck = {}, {}
	for name, card in rules.cards do bazaar[name], first_deck[name] = card.copies, card.start end
	local players = lab.each(rules.players, function()
		local player = { deck = lab.deck(first_deck), discard = {} }
		draw_hand(player)
		return player
	end)
	return { bazaar = bazaar, players = players, coins = 0, buying = false, seat = 1, round = 1 }
end

function game.moves(state, rules)
	if not state.buying then return { "travel" } end
	local moves = { { action = "rest" } }
	for _, name in lab.unique(lab.deck(state.bazaar)) do
		if rules.cards[name].cost <= state.coins then table.insert(moves, { action = "buy", card = name }) end
	end
	return moves
end

function game.play(state, move, rules)
	local me = state.players[state.seat]
	if move == "travel" then
		while #me.hand > 0 do
			local name = lab.remove(me.hand, next_effect(me, rules) or me.hand[1])
			local card = rules.cards[name]
			table.insert(me.discard, name)
			state.coins += card.coins
			if EFFECTS[card.effect] then EFFECTS[card.effect](state, me, rules) end
		end
		state.buying = true
		return
	end
	if move.card then
		state.bazaar[move.card] -= 1
		table.insert(me.discard, move.card)
		lab.card(state.seat, move.card)
	end
	draw_hand(me)
	state.coins, state.buying, state.seat = 0, false, lab.next_seat(state.seat, rules.players)
	if state.seat == 1 then
		if state.round == rules.rounds then state.seat = nil else state.round += 1 end
	end
end

function game.score(state, seat, rules)
	local player, fame = state.players[seat], 0
	for _, pile in { player.hand, player.deck, player.discard } do
		for _, name in pile do fame += rules.cards[name].fame + rules.cards[name].coins / 1024 end
	end
	return fame
end

-- Everyone knows what the others own, but not which of it is in their hands.
function game.hide(state, seat)
	for other, player in state.players do
		if other ~= seat then lab.hide_piles(player.hand, player.deck) end
	end
end

return game
