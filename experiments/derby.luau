-- Derby: each player is dealt an animal. On your turn, walk its steady pace, or dash with its die and go nowhere
-- on a 1. The race ends with the round in which someone passes the post, and the furthest wins.
local game = {
	title = "Derby",
	players = { min = 2, max = 4, default = 2 },
	params = {
		track = { default = 30, min = 5, max = 200, help = "spaces to the post" },
		animals = {
			fields = { start = { default = 0, min = 0, max = 20 } },
			cards = {
				hare = { pace = 2, die = 10 },
				fox = { pace = 4, die = 8, start = 2 },
				goat = { pace = 5, die = 6, start = 1 },
				tortoise = { pace = 4, die = 4, start = 4 },
			},
		},
	},
	moves = { "walk", "dash" },
	actions = { "walk", "dash" },
	default_agent = "chaser",
}

function game.setup(rules)
	local stable = lab.deck(rules.animals)
	local animal = lab.each(rules.players, function() return lab.draw(stable) end)
	local at = lab.each(rules.players, function(seat) return rules.animals[animal[seat]].start end)
	return { seat = 1, round = 1, animal = animal, at = at }
end

function game.play(state, move, rules)
	local animal = rules.animals[state.animal[state.seat]]
	local roll = if move == "dash" then lab.roll(animal.die) else nil
	state.at[state.seat] += if roll == 1 then 0 else roll or animal.pace
	state.seat = lab.next_seat(state.seat, rules.players)
	if state.seat > 1 then return end
	if math.max(unpack(state.at)) >= rules.track then state.seat = nil else state.round += 1 end
end

function game.score(state, seat) return state.at[seat] end

game.tags = { animal = function(state, seat) return state.animal[seat] end }

-- It takes the faster way on average, and gambles when far behind.
game.agents = { chaser = function(state, seat, _, rules)
	local animal = rules.animals[state.animal[seat]]
	local behind = math.max(unpack(state.at)) - state.at[seat]
	local dash = (animal.die + 1) / 2 - 1 / animal.die
	return if dash > animal.pace or behind > animal.pace and animal.die > animal.pace then "dash" else "walk"
end }

return game
