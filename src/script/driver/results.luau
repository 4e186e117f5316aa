-- What a game came to: scores, winners, teams, tags and metrics.

function driver.score(node, seat)
	local score = node.game.score
	return if score then finite(score, "the score of seat %*", enter(score, node.state, seat, node.rules), seat) else 0
end

-- A team's name or a tag's value, as text. `what` is a format for `name`, worded only on failure.
local function named(culprit, what, value, name)
	local kind = type(value)
	if kind == "number" and value - value == 0 then
		-- Adding zero turns -0 into 0.
		return tostring(value + 0)
	elseif kind == "boolean" or kind == "string" and value ~= "" and #value <= LONGEST_NAME then
		return tostring(value)
	end
	local found = if kind == "table" then tr(
			"a table. Give one of its fields, or join a list with table.concat",
			"テーブル（そのフィールドの1つを返すか、リストを table.concat でつないでください）"
		)
		elseif kind == "string" then tr(
			`text of {#value} bytes. It needs 1 to {LONGEST_NAME}`,
			`{#value} バイトの文字列（1〜{LONGEST_NAME} バイトにしてください）`
		)
		elseif kind == "number" or kind == "nil" then tostring(value)
		else tr(`a {kind}`, `{kind} 型の値`)
	local subject = subject_words(what, name)
	return fail(culprit, tr(`{subject} must be text or a number, not {found}`, `{subject}は文字列か数にしてください。実際の値: {found}`))
end

-- Until the game is over, the teams may not have been dealt, so nil and errors both mean "no team yet".
function driver.team(node, seat)
	local team = node.game.team
	if not node.seat then
		return named(team, "the team of seat %*", enter(team, node.state, seat, node.rules), seat)
	end
	local found, name = pcall(enter, team, node.state, seat, node.rules)
	if not found and type(name) ~= "string" then
		-- It is the lab's own error, such as the time limit.
		error(name, 0)
	end
	return if found and name ~= nil then named(team, "the team of seat %*", name, seat) else nil
end

-- A tag of the seat, or of the game if there is none.
local function tag_of(node, name, seat)
	local entry = if seat then node.game.tags[name] else node.game.game_tags[name]
	local tag = if type(entry) == "table" then entry.value else entry
	local value = if seat then enter(tag, node.state, seat, node.rules) else enter(tag, node.state, node.rules)
	return if value == nil then nil else named(tag, 'the tag "%*"', value, name)
end

local function seats_of_team(node, name)
	local set, teams = 0, {}
	for seat = 1, node.rules.players do
		teams[seat] = driver.team(node, seat)
		set += if teams[seat] == name then 2 ^ (seat - 1) else 0
	end
	if set == 0 then
		fail(node.game.winners, tr(
			`\`winners\` gave the team "{name}", but the seats' teams are: {table.concat(teams, ", ")}`,
			`\`winners\` がチーム "{name}" を返しましたが、各プレイヤーのチームは次のとおりです: {table.concat(teams, ", ")}`
		))
	end
	return set
end

-- The winners as a set, seat 1 in the lowest bit.
function driver.winners(node)
	local players, top, set = node.rules.players, -math.huge, 0
	local sign = if node.game.lowest_wins then -1 else 1
	for seat = 1, players do
		local score = sign * driver.score(node, seat)
		if score > top then
			top, set = score, 0
		end
		set += if score == top then 2 ^ (seat - 1) else 0
	end
	local winners = node.game.winners
	if not winners then
		return set
	end
	local seats, everyone = enter(winners, node.state, node.rules), 2 ^ players - 1
	if type(seats) == "boolean" and (node.game.cooperative or players == 1) then
		return if seats then everyone else 0
	end
	set = 0
	for _, seat in if type(seats) == "table" then seats elseif seats == nil then { "nil" } else { seats } do
		if node.game.team and type(seats) ~= "nil" and type(seat) == "string" then
			set = bit32.bor(set, seats_of_team(node, seat))
			continue
		elseif type(seat) ~= "number" or not (seat >= 1 and seat <= players) or seat % 1 ~= 0 then
			local hint = if node.game.team then tr(". It can also give a team's name", "。チーム名を返すこともできます")
				elseif type(seat) == "boolean" then tr(
					". If all win or lose together, declare `cooperative = true`",
					"。全員で勝つか負けるゲームなら、`cooperative = true` と宣言してください"
				)
				else ""
			local found = not_a_number(if seats == nil then nil else seat)
			fail(winners, tr(
				`\`winners\` must give a seat, or a list of seats, from 1 to {players}, not {found}{hint}`,
				`\`winners\` は、何番手かを表す 1〜{players} の数か、そのリストを返す必要があります。実際の値: {found}{hint}`
			))
		end
		set = bit32.bor(set, 2 ^ (seat - 1))
	end
	if node.game.cooperative and set ~= 0 and set ~= everyone then
		fail(winners, tr(
			"in a co-operative game all win or all lose, but `winners` gave only some seats. Return true or false",
			"協力ゲームでは全員が勝つか全員が負けますが、`winners` が一部のプレイヤーだけを返しました。true か false を返してください"
		))
	end
	return set
end

-- nil if the script counts none.
function driver.rounds(node)
	local rounds = node.game.rounds
	if rounds then
		return finite(rounds, "the number of rounds", enter(rounds, node.state, node.rules))
	end
	return if node.state.round then finite(node.game.setup, "state.round", node.state.round) else nil
end

-- A metric or an event, for one seat if it is given. nil leaves the game out.
local function measure(node, name, seat)
	local entry = node.game.metrics and node.game.metrics[name]
	if not entry then
		return finite(node.game.play, 'the event "%*"', node.events[name], name)
	end
	local metric = if type(entry) == "table" then entry.value else entry
	local value = if seat then enter(metric, node.state, seat, node.rules) else enter(metric, node.state, node.rules)
	if value == nil then
		return nil
	end
	value = finite(metric, 'the metric "%*"', value, name)
	if math.abs(value) > 1e8 or type(entry) == "table" and entry.rate and (value < 0 or value > 1) then
		fail(metric, tr(
			`the metric "{name}" is {value}; a rate goes from 0 to 1, and any other metric up to 100,000,000`,
			`指標 "{name}" が {value} です。率は 0〜1、それ以外の指標は 100,000,000 までにしてください`
		))
	end
	return value
end

do
	local NOTHING = 0 / 0
	local names, numbers = {}, {}
	driver.numbered_names = names

	local function number_of(name)
		if name and not numbers[name] then
			table.insert(names, name)
			numbers[name] = #names
		end
		return numbers[name]
	end

	local written = buffer.create(0)

	local function write(at: number, number)
		buffer.writef64(written, at, number or NOTHING)
		return at + 8
	end

	-- All that is counted of a finished game, as ending.rs lays it out.
	function driver.ending(node, plan)
		written = if buffer.len(written) < plan.bytes then buffer.create(plan.bytes) else written
		local players = node.rules.players
		local at = write(write(0, driver.winners(node)), driver.rounds(node))
		for seat = 1, if node.game.team then players else 0 do
			at = write(at, number_of(driver.team(node, seat)))
		end
		for _, tag in ipairs(plan.tags) do
			for seat = 1, if tag.per_seat then players else 1 do
				at = write(at, number_of(tag_of(node, tag.name, tag.per_seat and seat)))
			end
		end
		for _, metric in ipairs(plan.metrics) do
			for seat = 1, if metric.per_seat then players else 1 do
				at = write(at, measure(node, metric.name, metric.per_seat and seat))
			end
		end
		return written
	end
end
