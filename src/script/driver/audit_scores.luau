-- The audit's check that `winners` and `score` run the same way.
--
-- A game may have another way to win, so one in which the worse score only sometimes wins is never refused.

do
	local MOST_GAMES, MOST_MOVES_IN_ALL, LONGEST_GAME = 200, 40000, 5000
	-- Winners that have nothing to do with the scores would pass for contrary about once in 10,000 scripts.
	local FEWEST_CONTRARY, FEWEST_WINS_OR_LOSSES, FEWEST_RESULTS = 14, 5, 20
	-- This many games that are not contrary settle it, if they are a third of all.
	local ENOUGH_OTHERS = 4

	-- The least and the most of some standings.
	local function new_span()
		return { count = 0, least = math.huge, most = -math.huge }
	end

	local function widen(span, standing)
		span.count, span.least, span.most = span.count + 1, math.min(span.least, standing), math.max(span.most, standing)
	end

	-- By team or seat. A side's `standing` is as in engine/scores.rs: its mean score, turned so that higher is better.
	local function sides_of(node)
		local game, winners, sides = node.game, driver.winners(node), {}
		for seat = 1, node.rules.players do
			local name = if game.cooperative then 1 elseif game.team then driver.team(node, seat) else seat
			local side = sides[name] or { total = 0, size = 0 }
			side.total, side.size = side.total + driver.score(node, seat), side.size + 1
			side.standing = side.total / side.size * (if game.lowest_wins then -1 else 1)
			side.has_won = side.has_won or bit32.btest(winners, 2 ^ (seat - 1))
			sides[name] = side
		end
		return sides
	end

	-- A table that plays against the game has no rivals, so its wins are set against its losses in other games.
	local function add_ending(found, node)
		local sides, has_rivals = sides_of(node), node.rules.players > 1 and not node.game.cooperative
		local won, lost = if has_rivals then new_span() else found.won, if has_rivals then new_span() else found.lost
		for _, side in sides do
			widen(if side.has_won then won else lost, side.standing)
		end
		if not has_rivals or won.count == 0 or lost.count == 0 then
			return
		elseif won.most > lost.least then
			found.others += 1
		elseif won.least < lost.most then
			found.contrary += 1
			for name, side in sides do
				found.winning_sides[name] = side.has_won or found.winning_sides[name] or nil
			end
		end
	end

	local function play_game(found)
		local luck = stream(-found.games)
		local node = driver.start(audit.rules, luck())
		for _ = 1, LONGEST_GAME do
			if not node.seat then
				return add_ending(found, node)
			end
			-- The table's own agents may find a way to win that random moves never do, and the other way round.
			local agent = if found.games % 2 == 0 then audit.agents[slot_of(node, found.games // 2)] else random_agent
			driver.step(node, agent(node, luck), luck())
			found.moves += 1
		end
	end

	local function report(kind, game, table_name, seen)
		local line = if table_name then `{table_name}.lowest_wins = true` else "lowest_wins = true,"
		local place = if table_name then tr("above the last `return`", "最後の `return` の前") else tr("below `return {`", "`return {` の下")
		local advice = if game.lowest_wins
			then tr(
				`but agents and margins take a lower score to be better. If the highest score wins, remove this line: {line}`,
				`しかしエージェントも点差も、得点が低いほうを有利とみなします。得点が高いほうが勝つゲームなら、次の行を削除してください: {line}`
			)
			else tr(
				`but agents and margins take a higher score to be better. If the lowest score wins, add this line {place}: {line}`,
				`しかしエージェントも点差も、得点が高いほうを有利とみなします。得点が低いほうが勝つゲームなら、{place}に次の行を加えてください: {line}`
			)
		note(kind, if kind == "refusal" then kind else "scores", `{location_of(game.winners)}: {seen}{advice}`)
	end

	local function judge(found, game, table_name)
		local won, lost, contrary = found.won, found.lost, found.contrary
		local worse = if game.lowest_wins then tr("higher", "高い") else tr("lower", "低い")
		local winning_sides = 0
		for _ in found.winning_sides do
			winning_sides += 1
		end
		if math.min(won.count, lost.count) >= FEWEST_WINS_OR_LOSSES and won.count + lost.count >= FEWEST_RESULTS then
			report("refusal", game, table_name, tr(
				`in {won.count + lost.count} trial games, every win had a {worse} score than every loss, `,
				`試しの{won.count + lost.count}ゲームでは、勝ったゲームの得点がどれも、負けたゲームより{worse}結果でした。`
			))
		-- One team that always wins from behind may only keep score in its own way, as a saboteur does.
		elseif contrary >= FEWEST_CONTRARY and (winning_sides > 1 or not game.team) then
			report(if found.others == 0 and winning_sides > 1 then "refusal" else "warning", game, table_name, tr(
				`the {worse} score won {contrary} of {contrary + found.others} trial games, `,
				`試しの{contrary + found.others}ゲームのうち{contrary}ゲームで、得点の{worse}ほうが勝ちました。`
			))
		end
	end

	-- Plays one more game, since the time limit applies to each call. It gives false once it has done.
	function driver.audit_scores(table_name)
		local game = driver.declare()
		if not game.winners or not game.score then
			return false
		end
		local found = audit.scores
			or { games = 0, moves = 0, contrary = 0, others = 0, winning_sides = {}, won = new_span(), lost = new_span() }
		audit.scores = found
		found.games += 1
		play_game(found)
		if found.others >= ENOUGH_OTHERS and found.contrary <= 2 * found.others or found.won.most >= found.lost.least then
			return false
		elseif found.games < MOST_GAMES and found.moves < MOST_MOVES_IN_ALL then
			return true
		end
		judge(found, game, table_name)
		return false
	end
end
