-- Lifeboat: a co-operative game. Row to the shore before the boat sinks or the food runs out.
local game = {
	title = "Lifeboat",
	cooperative = true,
	face_up = { "weather" },
	players = { min = 1, max = 4, default = 3 },
	params = {
		distance = { default = 40, min = 1, max = 200, help = "miles to the shore" },
		food = { default = 20, min = 1, max = 100, help = "turns that the food lasts, shared by all" },
	},
	moves = { "row", "bail" },
	actions = { "row", "bail" },
	default_agent = "steady",
}
local SINKS_AT = 10

function game.setup(rules)
	return { seat = 1, round = 1, miles = 0, water = 0, food = rules.food, weather = lab.pick({ "calm", "calm", "storm" }) }
end

function game.play(state, move, rules)
	if move == "row" then state.miles += lab.roll(6) else state.water = math.max(0, state.water - 2 - lab.roll(6)) end
	state.food -= 1
	state.seat = lab.next_seat(state.seat, rules.players)
	-- The sea takes its turn after each round, and a heavier boat ships more.
	if state.seat == 1 and state.miles < rules.distance then
		state.water += rules.players - 1 + lab.roll(if state.weather == "storm" then 5 else 3)
		state.round += 1
	end
	state.ending = if state.miles >= rules.distance then "ashore"
		elseif state.water >= SINKS_AT then "sunk"
		elseif state.food == 0 then "starved"
		else nil
	if state.ending then state.seat = nil end
end

function game.winners(state) return state.ending == "ashore" end

function game.score(state) return state.miles - state.water end

game.game_tags = {
	ending = function(state) return state.ending end,
	weather = function(state) return state.weather end,
}

game.agents = { steady = function(state, _, _, rules)
	return if state.water + rules.players + 3 >= SINKS_AT then "bail" else "row"
end }

-- What reports call things.
game.sentences = { distance = "the shore is {value} miles away", food = "the food lasts {value} turns" }
game.japanese = {
	["Lifeboat"] = "救命ボート", distance = "岸までの距離", food = "食料", row = "漕ぐ", bail = "水をかき出す",
	steady = "堅実", ending = "結末", ashore = "上陸", sunk = "沈没", starved = "食料切れ", weather = "天候",
	calm = "なぎ", storm = "嵐",
	["the shore is {value} miles away"] = "岸まで{value}マイル",
	["the food lasts {value} turns"] = "食料は{value}手番分",
}

return game
