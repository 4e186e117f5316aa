-- Plays a few games slowly, looking for mistakes that would give a wrong answer and no error.
--
-- What is certainly wrong is a refusal, and what may be meant is a warning. An ordinary error is left to the run,
-- which can name the game that shows it.

local WATCHED_MOVES, MOST_WORK = 120, 150000
-- A game is followed this far, unwatched, to reach its end.
local MOST_MOVES = 2000
-- Games are compared this far, and copies of them played this far ahead.
local COMPARED_MOVES, COPIED_MOVES, LOOK_AHEAD = 120, 24, 3
local FEWEST_IDLE_MOVES, FEWEST_MISSES = 20, 4
local WATCHED_CHANCES = 500

-- The present audit: its `findings`, its `agents` with their `names`, whether any of them `searches`, and more.
local audit = nil

-- Each `topic` is reported once.
local function note(kind, topic, text)
	if not audit.noted[topic] then
		audit.noted[topic] = true
		table.insert(audit.findings, { kind = kind, text = text })
	end
end

local function refuse(culprit, text)
	note("refusal", "refusal", `{location_of(culprit)}: {text}`)
	error("refused", 0)
end

-- "game.luau:12: ", for the line of the script that is running.
local function calling_line()
	for level = 2, 8 do
		local _, line = pcall(error, "", level)
		if line ~= "" and string.sub(line, 1, 4) ~= "lab:" then
			return line
		end
	end
	return ""
end

-- Whether the word is a key or a text anywhere in the settings.
local function holds_word(settings, word)
	for key, value in next, settings do
		if key == word or value == word or type(value) == "table" and holds_word(value, word) then
			return true
		end
	end
	return false
end

-- A copy of settings that reports names which are nearly, but not, among its own.
local function spied(settings, owner, depth)
	local spy = table.clone(settings)
	local names, is_deck = {}, depth == 1 and next(settings) ~= nil
	for name, value in settings do
		is_deck = is_deck and type(value) == "table"
		table.insert(names, tostring(name))
		spy[name] = if type(value) == "table" and #value == 0 then spied(value, `{owner}.{name}`, depth + 1) else value
	end
	table.sort(names)
	-- To look up a card that is not in this deck is no mistake.
	if not is_deck then
		setmetatable(spy, { __index = function(_, name)
			local near = type(name) == "string" and not audit.noted[name] and near_match(name, names)
			if near then
				-- It may be a field that only some cards have, or that the script gives to other tables.
				local is_slip = lent.never_set[name] and not holds_word(audit.rules, name) and not holds_word(audit.definitions, name)
				note(if is_slip then "refusal" else "warning", name, tr(
					`{calling_line()}\`{owner}.{name}\` does not exist, and so is nil. Did you mean \`{near}\`?`,
					`{calling_line()}\`{owner}.{name}\` は存在しないため、nil になります。\`{near}\` の間違いではありませんか？`
				))
			end
			return nil
		end })
	end
	return table.freeze(spy)
end

-- Finding the line is slow, so sound chances are watched only at first, or once there has been an odd one.
local function watch_chance(probability)
	if type(probability) ~= "number" then
		return
	end
	audit.chances += 1
	if probability >= 2 then
		local line = calling_line()
		audit.odd_chances[line] = math.max(probability, audit.odd_chances[line] or 0)
	elseif probability % 1 ~= 0 and (audit.chances <= WATCHED_CHANCES or next(audit.odd_chances)) then
		audit.fractions[calling_line()] = true
	end
end

local function note_odd_chances()
	for line, probability in audit.odd_chances do
		-- A chance that is worked out may overshoot. One that is far over, and never a fraction, is a percentage.
		local is_slip = probability >= 3 and not audit.fractions[line]
		note(if is_slip then "refusal" else "warning", line, tr(
			`{line}lab.chance({probability}) is always true, since a chance runs from 0 to 1. Did you mean {probability / 100}? If it is meant to be certain, put it in math.min(1, ...)`,
			`{line}確率は 0〜1 で指定するため、lab.chance({probability}) は常に true になります。{probability / 100} の間違いではありませんか？ 必ず起こるのが意図どおりなら、math.min(1, ...) で囲んでください`
		))
	end
end

function context.bad_seat(message)
	if audit then
		note("refusal", "refusal", calling_line() .. message)
	end
end

-- For a function that the lab calls when it likes. It may tidy the state once, but calling it again must do nothing.
local function watch(node, name, entry, subject)
	local script_function = if type(entry) == "table" then entry.value else entry
	if type(script_function) ~= "function" then
		return
	end
	local arguments = if subject then { node.state, subject, node.rules } else { node.state, node.rules }
	enter(script_function, unpack(arguments))
	local before = copy(node.state, {})
	enter(script_function, unpack(arguments))
	local path = change_between(before, node.state)
	if path then
		refuse(script_function, tr(
			`{name} changes {path}, but it may only read the state. Make the change in \`play\``,
			`{name} が {path} を書き換えていますが、ここでは状態を読むことしかできません。書き換えは \`play\` で行ってください`
		))
	end
end

local function watch_each(node, what, entries, subject)
	for name, entry in entries or {} do
		local is_per_seat = type(entry) == "table" and entry.per_seat
		watch(node, tr(`the {what} "{name}"`, `{what} "{name}"`), entry, if is_per_seat then 1 else subject)
	end
end

local function watch_position(node)
	local game = node.game
	watch(node, "`score`", game.score, node.seat or 1)
	watch(node, "`rounds`", game.rounds)
	if not node.seat then
		watch(node, "`winners`", game.winners)
		watch(node, "`team`", game.team, 1)
		watch_each(node, tr("metric", "指標"), game.metrics)
		watch_each(node, tr("tag", "タグ"), game.tags, 1)
		watch_each(node, tr("tag", "タグ"), game.game_tags)
	elseif not node.asking then
		watch(node, "`turn`", game.turn)
		watch(node, "`moves`", game.moves)
		for index = 1, table.maxn(node.moves) do
			if node.moves[index] == nil then
				local culprit = if type(game.moves) == "function" then game.moves else game.play
				refuse(culprit, tr(
					`move {index} of \`moves\` is nil, so nil may be played, or the moves after it lost. Add a move that is not always legal with table.insert`,
					`\`moves\` の {index} 番目の手が nil です。nil が手として選ばれたり、それより後の手が失われたりするおそれがあります。選べないこともある手は table.insert で加えてください`
				))
			end
		end
	end
end

-- The agent's move, which must neither change the state nor rest on what is hidden.
local function watch_agent(node, slot, luck)
	local agent, name, seed = audit.agents[slot], audit.names[slot], luck()
	local before = copy(node.state, {})
	running = nil
	local index = agent(node, stream(seed))
	local culprit = running
	if not culprit and audit.definitions[slot].lines == nil then
		return index
	end
	culprit = culprit or node.game.play
	local path = change_between(before, node.state)
	if path then
		refuse(culprit, tr(
			`the agent "{name}", or a feature that it reads, changes {path}, but they may only read the state. table.clone copies one level only, and leaves the tables inside shared`,
			`エージェント "{name}" か、それが読む特徴量が {path} を書き換えていますが、これらは状態を読むことしかできません。table.clone がコピーするのは1階層だけで、中のテーブルは共有されたままです`
		))
	end
	if node.game.hide and not node.asking then
		local guess = driver.clone(node)
		driver.hide(guess, node.seat, luck())
		if guess.seat == node.seat and options_words(guess) == options_words(node) then
			local other = agent(guess, stream(seed))
			local function chooses(position, choice)
				return agent(position, stream(seed)) == choice
			end
			-- An agent with a memory of its own may choose otherwise just for being asked again.
			if other ~= index and chooses(node, index) and chooses(node, index) and chooses(guess, other) then
				refuse(culprit, tr(
					`the agent "{name}" reads what its seat cannot see: its choice changes from {words(node.moves[index])} to {words(node.moves[other])} with what \`hide\` changes. Have it read only its own cards and what is face up. If the seat may see that part, have \`hide\` leave it alone`,
					`エージェント "{name}" が、自分には見えないはずの情報を読んでいます: \`hide\` が変える内容によって、選ぶ手が {words(node.moves[index])} から {words(node.moves[other])} に変わります。自分のカードと公開情報だけを読むようにしてください。見えてよい情報なら、\`hide\` で変えないようにしてください`
				))
			end
		end
	end
	return index
end

-- `play` is wrapped to see what it returns.
local function watch_step(node, index, luck)
	local game, before = node.game, copy(node.state, {})
	local play, returned = game.play, nil
	if not ASKS and not table.isfrozen(game) then
		node.game = table.clone(game)
		node.game.play = function(...) returned = play(...) end
	end
	driver.step(node, index, luck())
	node.game = game
	local is_idle = type(returned) == "table" and returned ~= node.state and not change_between(before, node.state)
	audit.idle_moves = if is_idle then audit.idle_moves + 1 else 0
	if audit.idle_moves == FEWEST_IDLE_MOVES then
		refuse(play, tr(
			"`play` returns a new state, but the lab ignores what it returns, so no game would ever end. Change the state that it is given",
			"`play` が新しい状態を返していますが、lab は戻り値を使わないため、ゲームがいつまでも終わりません。渡された状態を直接書き換えてください"
		))
	end
end

local function slot_of(node, number)
	return (number * node.rules.players + node.seat - 1) % #audit.agents + 1
end

local function scores_words(node)
	local scores = {}
	for seat = 1, node.rules.players do
		scores[seat] = driver.score(node, seat)
	end
	return table.concat(scores, " ")
end

-- `state.Seat = ...` leaves the turn with one seat for the whole game. This gives the words for such a slip.
local function stuck_seat(node, first_state)
	for key, value in next, node.state do
		local is_seat = type(value) == "number" and value >= 1 and value <= node.rules.players
		if is_seat and type(key) == "string" and key ~= "seat" and not first_state[key] and near_match(key, { "seat" }) then
			return tr(
				`{location_of(node.game.play)}: \`play\` sets \`state.{key}\`, but \`state.seat\` never changes, so one seat makes every move. Did you mean \`seat\`?`,
				`{location_of(node.game.play)}: \`play\` は \`state.{key}\` を設定していますが、\`state.seat\` が変わらないため、同じプレイヤーがすべての手を打ちます。\`seat\` の間違いではありませんか？`
			)
		end
	end
	return nil
end

local function watch_game(number)
	local luck = stream(number)
	local node = driver.start(audit.spied_rules, luck())
	local first_seat, first_state = node.seat, table.clone(node.state)
	local has_moved_on = node.game.turn ~= nil or node.rules.players == 1
	work = 0
	if not node.seat then
		local winners = driver.winners(node)
		audit.endings[`{scores_words(node)} {winners}`] = node.game
		audit.has_result = audit.has_result or node.rules.players == 1 or winners % (2 ^ node.rules.players - 1) ~= 0
	end
	for moves = 1, MOST_MOVES do
		local is_watched = moves <= WATCHED_MOVES and work < MOST_WORK
		if is_watched or not node.seat and work < 2 * MOST_WORK then
			watch_position(node)
		end
		if not node.seat then
			break
		end
		audit.has_moves = true
		if is_watched then
			watch_step(node, watch_agent(node, slot_of(node, number), luck), luck)
		else
			driver.step(node, audit.agents[slot_of(node, number)](node, luck), luck())
		end
		has_moved_on = has_moved_on or node.seat and node.seat ~= first_seat
	end
	-- A single game may well end before a second seat has moved.
	audit.has_moved_on = audit.has_moved_on or has_moved_on
	audit.stuck_seat = audit.stuck_seat or stuck_seat(node, first_state)
end

-- A game's first moves and scores. With `copies`, each position is first copied and played on, as search does.
local function transcript_of(number, copies)
	local luck, other_luck, lines = stream(number), stream(-number), {}
	local node = driver.start(audit.rules, luck())
	local first = copy(node.state, {})
	while node.seat and #lines < COMPARED_MOVES do
		local clone = copies and #lines < COPIED_MOVES and driver.clone(node)
		for _ = 1, if clone then LOOK_AHEAD else 0 do
			if clone.seat then
				driver.step(clone, random_agent(clone, other_luck), other_luck())
			end
		end
		local index = audit.agents[slot_of(node, number)](node, luck)
		table.insert(lines, `{node.seat} {words(node.moves[index], 3)} {scores_words(node)}`)
		driver.step(node, index, luck())
	end
	table.insert(lines, `{scores_words(node)} {not node.seat and driver.winners(node)}`)
	return table.concat(lines, "\n"), node, first
end

local function compare_games(number)
	local transcript, node, first = transcript_of(number, false)
	local play = node.game.play
	local path, keys_change = keyed_by_tables(first)
	if not path then
		path, keys_change = keyed_by_tables(node.state)
	end
	local advice = tr("Key it by names or numbers, or make it a list", "キーを名前か数にするか、リストにしてください")
	if transcript_of(number, false) ~= transcript then
		local cause = if path
			then tr(
				`{path} has tables for keys, whose order is never the same twice. {advice}`,
				`{path} はテーブルをキーにしているため、順序が毎回変わります。{advice}`
			)
			else tr(
				`look for a loop over a table that has tables for keys, or for \`tostring\` of a table. {advice}`,
				`テーブルをキーにしたテーブルのループや、テーブルに対する \`tostring\` がないか確認してください。{advice}`
			)
		refuse(play, tr(
			`the same seed gave two different games: {cause}`,
			`同じシードなのに、ゲームの展開が変わりました: {cause}`
		))
	elseif not audit.searches then
		return
	elseif keys_change then
		refuse(play, tr(
			`{path} has tables for keys, and a copy of the state cannot find them again, so \`greedy\` and \`mcts\` would play another game. {advice}`,
			`{path} はテーブルをキーにしており、状態のコピーではそのキーを見つけられないため、\`greedy\` と \`mcts\` が別のゲームをプレイしてしまいます。{advice}`
		))
	end
	local ok, with_copies = pcall(transcript_of, number, true)
	if ok and with_copies ~= transcript then
		local cause = uncopyable(first) or uncopyable(node.state) or tr(
			"`play` changes a local or a global outside the state",
			"`play` が、状態の外のローカル変数かグローバル変数を書き換えています"
		)
		refuse(play, tr(
			`playing on a copy of the state changed the real game, as \`greedy\` and \`mcts\` would: {cause}. Keep all that changes in plain tables in the state`,
			`\`greedy\` や \`mcts\` と同じように状態のコピーでプレイしたところ、本物のゲームが変わってしまいました: {cause}。変化するものはすべて、状態の中の普通のテーブルに入れてください`
		))
	end
end

function driver.begin_audit(rules, definitions, names, searches)
	audit = { findings = {}, noted = {}, agents = {}, misses = {}, endings = {}, idle_moves = 0 }
	audit.chances, audit.odd_chances, audit.fractions = 0, {}, {}
	context.on_chance = watch_chance
	audit.rules, audit.definitions, audit.names, audit.searches = rules, definitions, names, searches
	audit.spied_rules = spied(rules, "rules", 0)
	seat_lists[audit.spied_rules] = seat_lists[rules]
	on_read = function(name, is_found)
		audit.misses[name] = if is_found then -math.huge else (audit.misses[name] or 0) + 1
	end
	for slot, definition in definitions do
		local own = definition.own and spied(definition.own, "params", 0)
		audit.agents[slot] = driver.adopt(if own then { own = own } else definition)
	end
end

-- It gives false once there is no use in going on.
function driver.audit_game(number)
	return (pcall(watch_game, number)) and (pcall(compare_games, number))
end

function driver.end_audit(is_whole)
	local ending, game = next(audit.endings)
	if is_whole and game and not audit.has_moves and next(audit.endings, ending) == nil then
		note(if audit.has_result then "warning" else "refusal", "refusal", tr(
			`{location_of(game.turn)}: no move is ever played, because \`turn\` gives nil as soon as the game is set up. Check the name that it reads from the state`,
			`{location_of(game.turn)}: ゲームの準備の直後に \`turn\` が nil を返すため、1手もプレイされません。\`turn\` が状態から読んでいる名前を確認してください`
		))
	end
	if is_whole and audit.stuck_seat and not audit.has_moved_on then
		note("refusal", "refusal", audit.stuck_seat)
	end
	note_odd_chances()
	for name, misses in audit.misses do
		if misses >= FEWEST_MISSES then
			note("warning", name, tr(
				`a priority line reads \`{name}\`, but no move, card or state had it in the trial games, so it counts as 0. Check the name`,
				`優先リストの行が \`{name}\` を読んでいますが、試しのゲームではどの手・カード・状態にもなかったため、0 として扱われます。名前を確認してください`
			))
		end
	end
	local findings = audit.findings
	audit, on_read, context.on_chance = nil, nil, nil
	return findings
end
