-- A starter game: on your turn, walk or dash. The first to reach the goal wins.
-- Change it into your own game a little at a time, and run `lab check` on it as you go.

local game = {
	title = "Dash",
	players = { min = 2, max = 4, default = 3 },

	-- What an experiment can set or sweep. Every function reads them from `rules`.
	params = {
		goal = { default = 50, min = 10, max = 500, help = "spaces to the finish" },
		head_start = { default = 0, min = 0, max = 10, help = "spaces for each seat that goes before you" },
	},
}

-- The state at the start. Keep everything that changes in this table.
function game.setup(rules)
	return {
		seat = 1,
		round = 1, -- the lab reads `round` for the length of the game
		spaces = lab.each(rules.players, function(seat)
			return (seat - 1) * rules.head_start
		end),
	}
end

-- Whose turn it is, or nil once the game is over.
function game.turn(state, rules)
	return state.seat
end

-- What that seat may do: names, numbers, or tables such as { action = "buy", card = "mill" }.
function game.moves(state, rules)
	return { "walk", "dash" }
end

-- What a move does. Roll dice and draw cards here, when it happens.
function game.play(state, move, rules)
	local seat = state.seat
	local steps = lab.roll(6)
	if move == "dash" then
		local second = lab.roll(6)
		steps = if steps == 1 or second == 1 then 0 else steps + second
	end
	state.spaces[seat] += steps
	lab.say("  and goes", steps, "to", state.spaces[seat]) -- shown by `lab replay`

	if state.spaces[seat] >= rules.goal then
		state.seat = nil
	else
		state.seat = lab.next_seat(seat, rules.players)
		state.round += if state.seat == 1 then 1 else 0
	end
end

-- A seat's standing. The highest wins.
function game.score(state, seat, rules)
	return state.spaces[seat]
end

-- Optional: bots of your own. `learned`, `random`, `greedy` and `mcts` play any game.
game.agents = {
	sensible = function(state, seat, moves, rules)
		return if rules.goal - state.spaces[seat] <= 2 then "walk" else "dash"
	end,
}
game.default_agent = "sensible"

return game
