-- The Bridge: a crew builds, and one of them is secretly a saboteur. Each round, everyone draws two planks and lays
-- one for all to see. Then all vote. The crew wins if the bridge is long enough; unmasking the saboteur adds to it.
local game = {
	title = "The Bridge",
	players = { counts = { 4, 6 }, default = 4 },
	params = {
		span = { default = 12, min = 1, max = 30, decimals = true, help = "length needed, for each player" },
		reward = { default = 4, min = 0, max = 30, help = "length added when most votes name the saboteur" },
	},
	default_agent = "wary",
}
local ROUNDS = 3

function game.setup(rules)
	return {
		seat = 1, round = 1, length = 0, saboteur = lab.roll(rules.players),
		hand = { lab.roll(6), lab.roll(6) }, laid = lab.each(rules.players, 0), votes = lab.each(rules.players, 0),
	}
end

function game.moves(state, rules)
	return if state.round > ROUNDS then lab.range(1, rules.players) else lab.unique(state.hand)
end

function game.play(state, move, rules)
	if state.round <= ROUNDS then
		state.laid[state.seat] += move
		state.length += move
		state.hand = { lab.roll(6), lab.roll(6) }
	else
		state.votes[move] += 1
		if state.seat == rules.players then
			if state.votes[state.saboteur] > rules.players / 2 then state.length += rules.reward end
			state.seat = nil
			return
		end
	end
	state.seat = lab.next_seat(state.seat, rules.players)
	if state.seat == 1 then state.round += 1 end
end

function game.describe(state, move) return if state.round > ROUNDS then `votes for seat {move}` else `lays a {move}` end

function game.team(state, seat) return if seat == state.saboteur then "saboteur" else "crew" end

function game.winners(state, rules) return if state.length >= rules.span * rules.players then "crew" else "saboteur" end

function game.score(state, seat) return if seat == state.saboteur then -state.length else state.length end

-- The crew knows only that the saboteur is someone else.
function game.hide(state, seat, rules)
	if seat ~= state.saboteur then state.saboteur = (seat + lab.roll(rules.players - 1) - 1) % rules.players + 1 end
	if seat ~= state.seat then state.hand = { lab.roll(6), lab.roll(6) } end
end

game.agents = { wary = function(state, seat, moves)
	if state.round <= ROUNDS then
		return if seat == state.saboteur then math.min(unpack(moves)) else math.max(unpack(moves))
	end
	-- Vote for whoever else has laid least.
	local suspects, least = {}, math.huge
	for other, laid in state.laid do
		if other ~= seat and laid < least then suspects, least = {}, laid end
		if other ~= seat and laid == least then table.insert(suspects, other) end
	end
	return lab.pick(suspects)
end }

return game
