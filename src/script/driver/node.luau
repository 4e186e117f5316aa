-- A node is one game in progress: the script's functions, its rules and state, whose turn it is, the
-- legal moves, and the counts of its events. Rust names a move by its index in `moves`. While it is
-- `asking`, its seat and moves are those of a question from `lab.ask`.

-- A move as text: the action, then its other fields by name. Tables below `depth`, if it is given, are left out.
local function words(move, depth)
	if type(move) ~= "table" then
		return tostring(move)
	elseif depth == 0 then
		return "..."
	end
	local fields = {}
	for key, value in move do
		if key ~= "action" then
			local text = if type(value) == "table" then `({words(value, depth and depth - 1)})` else tostring(value)
			table.insert(fields, `{key}={text}`)
		end
	end
	table.sort(fields)
	if move.action ~= nil then
		table.insert(fields, 1, tostring(move.action))
	end
	return table.concat(fields, " ")
end

-- Works out whose turn it is, and their moves.
local function settle(node)
	set_seed(-1)
	local state, rules, turn, list = node.state, node.rules, node.game.turn, node.game.moves
	running = turn or running
	local seat = if turn then turn(state, rules) else state.seat
	node.seat = seat
	if not seat then
		return 0, 0
	elseif type(seat) ~= "number" or not (seat >= 1 and seat <= rules.players) or math.floor(seat) ~= seat then
		local source = if turn then tr("`turn` must give", "`turn` が返す値") else tr("`state.seat` must be", "`state.seat` の値")
		fail(running, tr(
			`{source} a seat from 1 to {rules.players}, or nil when the game is over, not {not_a_number(seat)}`,
			`{source}は、何番手かを表す 1〜{rules.players} の数か、ゲーム終了時の nil にしてください。実際の値: {not_a_number(seat)}`
		))
	elseif type(list) == "table" and #list > 0 then
		node.moves = list
		return seat, #list
	end
	running = list
	local moves = list(state, rules)
	if type(moves) ~= "table" or #moves == 0 then
		fail(list, tr(
			`\`moves\` must give a list of at least one move for seat {seat}; add a "pass" if it can do nothing`,
			`\`moves\` は、{seat}番手の手を1つ以上含むリストを返す必要があります。何もできないときは "pass" を加えてください`
		))
	end
	node.moves = moves
	return seat, #moves
end

function driver.start(rules, seed, reuses_top_level)
	playing = nil
	between_games()
	context.players = rules.players
	local game = if reuses_top_level then reused_game() else driver.declare()
	local events = {}
	for _, name in game.events or events do
		events[name] = 0
	end
	set_seed(seed)
	context.events = events
	local state = enter(game.setup, rules)
	if type(state) ~= "table" then
		fail(game.setup, tr("`setup` must return the state, a table", "`setup` は状態（テーブル）を返す必要があります"))
	elseif not game.turn and not state.seat then
		fail(game.setup, tr(
			"nobody has the first turn: give the state a `seat`, or the game a `turn` function",
			"最初の手番が決まっていません。状態に `seat` を入れるか、ゲームに `turn` 関数を加えてください"
		))
	end
	-- Copies of a game share a fixed list of moves, so none may change it.
	if type(game.moves) == "table" and not table.isfrozen(game.moves) then
		table.freeze(game.moves)
	end
	local node = { game = game, rules = rules, state = state, events = events, seat = false, moves = false }
	return node, settle(node)
end

-- Frozen tables, such as the rules, are shared. Tables that appear twice stay one table.
local function copy(original, seen)
	local clone = table.clone(original)
	seen[original] = clone
	for key, value in next, original do
		if type(value) == "table" and not table.isfrozen(value) then
			rawset(clone, key, seen[value] or copy(value, seen))
		end
	end
	return clone
end

-- Of a node that waits in `lab.ask`, it copies only the state.
local function copy_node(node)
	local clone, seen = table.clone(node), {}
	clone.state, clone.events = copy(node.state, seen), table.clone(node.events)
	clone.moves = node.moves and (seen[node.moves] or copy(node.moves, seen))
	return clone
end

local function hide_state(node, seat, seed)
	set_seed(seed)
	context.events = node.events
	if node.game.hide then
		enter(node.game.hide, node.state, seat, node.rules)
	end
end

local function has_same_fields(move, other)
	for key, value in next, move do
		if other[key] ~= value then
			return false
		end
	end
	for key in next, other do
		if move[key] == nil then
			return false
		end
	end
	return true
end

-- An agent may give a legal move, or a table of its own that is like one.
local function index_chosen(node, move, choose, kind)
	set_seed(-1)
	local found = move ~= nil and table.find(node.moves, move)
	if found then
		return found
	end
	for index, listed in if type(move) == "table" then node.moves else {} do
		if type(listed) == "table" and has_same_fields(move, listed) then
			return index
		end
	end
	local wanted, legal = words(move), {}
	for index, listed in node.moves do
		legal[index] = words(listed)
		if type(move) == "table" and type(listed) == "table" and legal[index] == wanted then
			return index
		end
	end
	return fail(choose, tr(
		`the agent "{kind}" chose {wanted}, but the legal moves are: {table.concat(legal, ", ")}`,
		`エージェント "{kind}" が {wanted} を選びましたが、選べる手は次のとおりです: {table.concat(legal, ", ")}`
	))
end

local function chooser_of(game, settings)
	local agent = game.agents[settings.kind]
	return if type(agent) == "table" then agent.choose else agent
end

function driver.choose(node, settings, seed)
	local choose = chooser_of(node.game, settings)
	set_seed(seed)
	running = choose
	return index_chosen(node, choose(node.state, node.seat, node.moves, node.rules, settings), choose, settings.kind)
end

-- The same when the agent is shown only the moves at these indices. It gives nil if the agent insists on another.
function driver.choose_among(node, settings, seed, indices)
	local narrowed = table.clone(node)
	narrowed.moves = {}
	for index, original in indices do
		narrowed.moves[index] = node.moves[original]
	end
	local ok, index = pcall(driver.choose, narrowed, settings, seed)
	set_seed(-1)
	if not ok and type(index) ~= "string" then
		error(index, 0)
	end
	return if ok then indices[index] else nil
end

function driver.running()
	set_seed(-1)
	return running and location_of(running)
end
