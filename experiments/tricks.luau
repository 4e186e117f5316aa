-- Tricks: a small trick-taking game with hidden hands and a secret bid.
-- Everyone bids at once how many tricks they will take. Follow suit if you can; the highest card of the
-- suit led wins the trick. A trick is worth a point, and a bid made exactly earns a bonus.
local game = {
	title = "Tricks",
	players = { min = 2, max = 4, default = 3 },
	params = {
		hand_size = { default = 5, min = 1, max = 6, help = "cards dealt to each player" },
		bid_bonus = { default = 3, min = 0, max = 20, help = "points for an exact bid" },
	},
	actions = { "bid", "play" },
	default_agent = "steady",
}

-- A card is a number: its suit in the tens, its rank (1 to 8) in the units.
local SUITS = { "sun", "moon", "star" }
local function suit(card) return card // 10 end
local function rank(card) return card % 10 end

local function beats(card, best)
	return best == nil or (suit(card) == suit(best) and rank(card) > rank(best))
end

function game.setup(rules)
	local deck = {}
	for index = 1, #SUITS do
		table.move(lab.range(index * 10 + 1, index * 10 + 8), 1, 8, #deck + 1, deck)
	end
	local hands = lab.each(rules.players, function() return lab.deal(deck, rules.hand_size) end)
	return { deck = deck, hands = hands, bids = {}, taken = lab.each(rules.players, 0), seat = 1, played = 0, round = 1 }
end

function game.turn(state, rules)
	return lab.waiting(state.bids, rules.players) or state.seat
end

function game.moves(state, rules)
	local moves = {}
	if lab.waiting(state.bids, rules.players) then
		for tricks = 0, rules.hand_size do
			table.insert(moves, { action = "bid", tricks = tricks })
		end
		return moves
	end
	local hand = state.hands[state.seat]
	for _, must_follow in { true, false } do
		for _, card in hand do
			if not must_follow or (state.best and suit(card) == suit(state.best)) then
				table.insert(moves, { action = "play", card = card })
			end
		end
		if #moves > 0 then break end
	end
	return moves
end

function game.play(state, move, rules)
	if move.action == "bid" then
		state.bids[lab.waiting(state.bids, rules.players)] = move.tricks
		return
	end
	lab.remove(state.hands[state.seat], move.card)
	if beats(move.card, state.best) then
		state.best, state.winning = move.card, state.seat
	end
	state.played += 1
	state.seat = lab.next_seat(state.seat, rules.players)
	if state.played == rules.players then
		lab.say("seat", state.winning, "takes the trick")
		state.taken[state.winning] += 1
		state.seat, state.best, state.played = state.winning, nil, 0
		if state.round == rules.hand_size then state.seat = nil else state.round += 1 end
	end
end

function game.score(state, seat, rules)
	return state.taken[seat] + if state.taken[seat] == state.bids[seat] then rules.bid_bonus else 0
end

-- A seat sees neither the other hands nor the undealt cards, nor any bid until all are in.
function game.hide(state, seat, rules)
	lab.hide_hands(state.hands, seat, state.deck)
	if lab.waiting(state.bids, rules.players) then
		lab.hide_picks(state.bids, seat, lab.range(0, rules.hand_size))
	end
end

function game.describe(_, move)
	return if move.card then `plays the {rank(move.card)} of {SUITS[suit(move.card)]}s` else `bids {move.tricks}`
end

game.features = {
	wanted = { help = "my bid minus the tricks I have taken", value = function(state, seat)
		return (state.bids[seat] or 0) - state.taken[seat]
	end },
}
game.move_features = {
	rank = function(_, move) return if move.card then rank(move.card) else 0 end,
	winning = function(state, move) return move.card ~= nil and beats(move.card, state.best) end,
}
game.metrics = {
	exact_bid_rate = { rate = true, per_seat = true, value = function(state, seat)
		return state.taken[seat] == state.bids[seat]
	end },
}

game.agents = {
	-- Bids a trick for each high card, then plays high while it needs tricks and low once it has them.
	steady = function(state, seat, moves)
		if moves[1].action == "bid" then
			local high = 0
			for _, card in state.hands[seat] do
				high += if rank(card) >= 6 then 1 else 0
			end
			return { action = "bid", tricks = high }
		end
		local sign, choice = if state.taken[seat] == state.bids[seat] then -1 else 1, moves[1]
		for _, move in moves do
			if sign * rank(move.card) > sign * rank(choice.card) then choice = move end
		end
		return choice
	end,
}

return game
