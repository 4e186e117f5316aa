-- What a learned player reads of a decision. `reading_plan.rs` writes the code that takes the parts it wants.

-- Each entry is a slot, and then its value.
local SLOT_VALUE_BYTES, NEXT_MOVE = 8, 0xFFFFFFFF
local observation_buffer = buffer.create(SLOT_VALUE_BYTES * 12 * lent.most_values)
driver.observation_buffer = observation_buffer

-- Compiled reading plans, by their id.
local reading_plans, reading_plan_count = {}, 0
local MOST_READING_PLANS = 32

function driver.add_reading_plan(id, plan)
	if reading_plan_count == MOST_READING_PLANS then
		reading_plans, reading_plan_count = {}, 0
	end
	reading_plans[id], reading_plan_count = plan, reading_plan_count + 1
end

local function write(out: buffer, at: number, slot: number, value: number)
	buffer.writeu32(out, at, slot)
	buffer.writef32(out, at + 4, value)
	return at + SLOT_VALUE_BYTES
end

-- A feature may have been written for some moves or phases only. Elsewhere it gives nil.
local function try_feature(entry, state, subject, rules)
	local feature = if type(entry) == "table" then entry.value else entry
	running = feature or running
	local ok, value = pcall(feature, state, subject, rules)
	if not ok and type(value) ~= "string" then
		error(value, 0)
	end
	return if not ok then nil elseif type(value) == "number" then value elseif type(value) == "boolean" then (if value then 1 else 0) else nil
end

local function read_features(out: buffer, at: number, wanted, declared, state, subject, rules)
	for index = 1, #wanted do
		local feature = wanted[index]
		local value = try_feature(declared[feature.name], state, subject, rules)
		at = if value then write(out, at, feature.slot, value) else at
	end
	return at
end

local function fill_scores(scores, node)
	for seat = 1, node.rules.players do
		scores[seat] = try_feature(node.game.score, node.state, seat, node.rules)
	end
	return scores
end

-- Only the state and the options are read, so the locals of a `play` that waits in `lab.ask` need no guess.
local function guessed(node, seed)
	count_moves(1)
	local guess = copy_node(node)
	hide_state(guess, node.seat, seed)
	set_seed(-1)
	return guess
end

local read_position
do
	local scores = {}
	-- For each set of rules, the cards of all its decks by name.
	local cards_of = setmetatable({}, { __mode = "k" })

	local function all_cards(rules)
		local cards = {}
		for index = #decks, 1, -1 do
			for name, card in rules[decks[index]] do
				cards[name] = card
			end
		end
		cards_of[rules] = cards
		return cards
	end

	-- It also gives the cards, and the scores if the game has any.
	function read_position(at: number, plan, node, seat)
		local out, game, state, rules = observation_buffer, node.game, node.state, node.rules
		local players, cards = rules.players, cards_of[rules] or all_cards(rules)
		if plan.state then
			at = plan.state(out, at, state, seat, players, cards)
		end
		if game.score and fill_scores(scores, node) and plan.scores then
			at = plan.scores(out, at, scores, seat, players, cards)
		end
		if game.features then
			at = read_features(out, at, plan.features, game.features, state, seat, rules)
		end
		return at, cards, game.score and scores
	end
end

-- The `node` that was read last, which is a guess, and its `plan`.
local observed = {}

-- Whatever the plan, it reads a guess, so a player that was trained without `hide` learns no secret either.
-- It gives the number of bytes that it wrote, or nil if it has yet to be given this plan.
function driver.observe(node, id, seed)
	local plan = reading_plans[id]
	if not plan then
		return nil
	elseif node.game.hide then
		node = guessed(node, seed)
	end
	observed.node, observed.plan = node, plan
	local out, game, state, rules, seat = observation_buffer, node.game, node.state, node.rules, node.seat
	running = game.setup
	local players, of_move, of_move_features = rules.players, plan.move, game.move_features and plan.move_features
	local at: number, cards = read_position(0, plan, node, seat)
	for _, move in node.moves do
		at = write(out, at, NEXT_MOVE, 0)
		if of_move then
			at = of_move(out, at, move, seat, players, cards, state)
		end
		if of_move_features then
			at = read_features(out, at, of_move_features, game.move_features, state, move, rules)
		end
	end
	return at
end

function driver.may_keep_secrets(node)
	return ASKS or node.game.hide ~= nil
end

local function all_features(declared, node, subject)
	local values = {}
	for name, entry in declared or values do
		values[name] = try_feature(entry, node.state, subject, node.rules)
	end
	return values
end

-- The position and the moves, whole. With a seed they are a guess, or nil in a game with no secrets.
function driver.raw_observation(node, seed)
	if seed and not node.game.hide then
		return nil
	elseif seed then
		node = guessed(node, seed)
	end
	local moves = {}
	for index, move in node.moves do
		moves[index] = { move = move, features = all_features(node.game.move_features, node, move) }
	end
	local features = all_features(node.game.features, node, node.seat)
	return { state = node.state, features = features, scores = node.game.score and fill_scores({}, node) }, moves
end
