-- Workshop: an engine-building game. Each turn, collect your income, then buy one card from the market
-- or work for two coins. Most points after the last round wins, then most coins.
local game = {
	title = "Workshop",
	players = { min = 2, max = 4, default = 2 },
	params = {
		rounds = { default = 12, min = 1, max = 50, help = "turns for each player" },
		market = { default = 4, min = 1, max = 10, help = "face-up cards" },
		cards = {
			help = "the deck",
			fields = { cost = { default = 1, min = 0, max = 50 }, income = 0, points = 0 },
			cards = {
				stall = { cost = 2, income = 1, copies = 10 },
				mill = { cost = 5, income = 2, points = 1, copies = 8 },
				statue = { cost = 3, points = 3, copies = 12 },
				tower = { cost = 8, points = 8, copies = 10 },
			},
		},
	},
	actions = { "buy", "work" },
	events = { "purchases" },
	default_agent = "greedy",
}

function game.setup(rules)
	local deck = lab.deck(rules.cards)
	local players = lab.each(rules.players, { coins = 3, income = 1, points = 0 })
	return { deck = deck, market = lab.deal(deck, rules.market), players = players, seat = 1, round = 1 }
end

function game.turn(state) return state.seat end

function game.moves(state, rules)
	local moves = { { action = "work" } }
	for _, name in lab.unique(state.market) do
		if rules.cards[name].cost <= state.players[state.seat].coins then
			table.insert(moves, { action = "buy", card = name })
		end
	end
	return moves
end

function game.play(state, move, rules)
	local me = state.players[state.seat]
	if move.action == "buy" then
		local card = rules.cards[lab.remove(state.market, move.card)]
		me.coins, me.income, me.points = me.coins - card.cost, me.income + card.income, me.points + card.points
		state.market[#state.market + 1] = lab.draw(state.deck)
		lab.event("purchases")
		lab.card(state.seat, move.card)
	else
		me.coins += 2
	end
	state.seat = lab.next_seat(state.seat, rules.players)
	if state.seat == 1 then
		if state.round == rules.rounds then state.seat = nil; return end
		state.round += 1
	end
	if state.round > 1 then
		state.players[state.seat].coins += state.players[state.seat].income
	end
end

function game.score(state, seat)
	return state.players[seat].points + state.players[seat].coins / 1000
end

function game.describe(_, move)
	return if move.card then `buys a {move.card}` else "works"
end

game.components = {
	coins = function(state)
		local coins = 0
		for _, player in state.players do coins += player.coins end
		return coins
	end,
}
game.features = {
	rounds_left = function(state, _, rules) return rules.rounds - state.round end,
	coins = function(state, seat) return state.players[seat].coins end,
}
game.move_features = {}
for _, field in { "cost", "income", "points" } do
	game.move_features[field] = function(_, move, rules)
		return if move.card then rules.cards[move.card][field] else 0
	end
end

return game
