-- The refusal for a script with unsettled doubts, with a line to paste for each answer.

do
	local MOST_LISTED = 40

	local function literal(value, depth)
		if type(value) == "string" then
			return (string.gsub(string.format("%q", value), "\n", "n"))
		elseif type(value) ~= "table" or depth == 0 then
			return if type(value) == "table" then "{}" else tostring(value)
		end
		local fields = {}
		for key, inner in next, value do
			table.insert(fields, `[{literal(key, 0)}] = {literal(inner, depth - 1)}`)
		end
		table.sort(fields)
		return `\{ {table.concat(fields, ", ")} }`
	end

	-- Such as `state.players[other].hand`. The path's first number becomes `other`.
	local function code_for(root, path, has_other)
		for _, key in path do
			local is_name = type(key) == "string" and string.match(key, "^[%a_][%w_]*$")
			local is_other = has_other and type(key) == "number"
			root ..= if is_name then `.{key}` elseif is_other then "[other]" else `[{literal(key, 0)}]`
			has_other = has_other and not is_other
		end
		return root
	end

	-- What the parts of this name have held, or the items of them if they are lists.
	local function seen_in(study, name)
		local seen = { literals = {}, has = {}, is_list = false, length = 0 }
		for _, part in study.parts do
			for _, state in if part.name == name then study.states else {} do
				local value = value_at(state, part.path)
				local is_list = is_mutable(value) and (#value > 0 or next(value) == nil)
				seen.length = math.max(seen.length, if is_list then #value else 0)
				seen.is_list = seen.length > 0
				for _, item in if is_list then value else { value } do
					local text = literal(item, 3)
					seen.literals[#seen.literals + 1] = if seen.has[text] then nil else text
					seen.has[text] = true
				end
			end
		end
		table.sort(seen.literals)
		return seen
	end

	-- The part that a doubt's cards come from: a pile that is drawn from at random, or a longer list in doubt itself.
	local function deck_of(study, doubt)
		local seen, longest = seen_in(study, doubt.part.name), nil
		for _, part in if doubt.kind == "pick" or doubt.kind == "order" then {} else study.parts do
			local is_pile, is_doubted = study.is_a_pile(part), false
			for _, other in study.doubts do
				is_doubted = is_doubted or other.part.name == part.name and (other.kind == "order" or not part.seat)
			end
			local cards = (is_pile or is_doubted) and part.name ~= doubt.part.name and seen_in(study, part.name)
			local could_hold = cards and cards.has[seen.literals[1]] and (is_pile or cards.length > seen.length)
			if could_hold and (doubt.part.seat or not part.seat) and cards.length > (if longest then longest.length else 0) then
				longest = { part = part, length = cards.length }
			end
		end
		return longest and longest.part
	end

	local function for_other_seats(statement)
		return `for other = 1, rules.players do if other ~= seat then {statement} end end`
	end

	local function shuffle_statement(path)
		local list = code_for("state", path, true)
		local outer = string.match(list, "^(.-)%[other%]")
		return if outer then `for other in {outer} do lab.hide_piles({list}) end` else `lab.hide_piles({list})`
	end

	-- A guess at the part that does not rest on the truth.
	local function hiding_statement(study, doubt)
		local part = doubt.part
		if doubt.kind == "order" or study.decks[part.name] then
			return shuffle_statement(part.path)
		end
		local place, seen = code_for("state", part.path, part.seat), seen_in(study, part.name)
		local for_each = if part.seat then for_other_seats else tostring
		local deck = doubt.deck and code_for("state", doubt.deck.path, doubt.deck.seat)
		if deck and seen.is_list and (doubt.deck.seat or not part.seat) then
			return for_each(`lab.hide_piles({place}, {deck})`)
		elseif deck and seen.is_list then
			local hands = string.match(place, "^(.-)%[other%]$") or `lab.each(rules.players, function(other) return {place} end)`
			return `lab.hide_hands({hands}, seat, {deck})`
		elseif deck then
			local put_back = for_each(`if {place} then table.insert({deck}, {place}) end`)
			return `{put_back} {for_each(`if {place} then {place} = lab.draw({deck}) end`)}`
		elseif doubt.kind == "dealt" and study.table_name and (not seen.is_list or #seen.literals > MOST_LISTED) then
			return for_each(`{place} = {code_for(`{study.table_name}.setup(rules)`, part.path, part.seat)}`)
		end
		local any = `lab.pick(\{ {table.concat(seen.literals, ", ", 1, math.min(#seen.literals, MOST_LISTED))} })`
		return for_each(if seen.is_list then `for i in {place} do {place}[i] = {any} end` else `if {place} ~= nil then {place} = {any} end`)
	end

	local function reason(doubt)
		local part = `state.{doubt.part.name}`
		return if doubt.kind == "dealt" then tr(`{part}, which chance deals in \`setup\``, `{part}（\`setup\` でランダムに決まります）`)
			elseif doubt.kind == "drawn" then tr(`{part}, where a seat keeps drawn cards`, `{part}（プレイヤーが引いたカードが入ります）`)
			elseif doubt.kind == "pick" then tr(
				`{part}, which holds one seat's pick while another chooses`,
				`{part}（ほかのプレイヤーが選んでいる間、先に選んだ手が入っています）`
			)
			else tr(`the order of {part}, which is used up from one end`, `{part} の順番（端から順に使われます）`)
	end

	-- The games so far. Each is a call of its own, since each call has a time limit.
	local sample = nil

	-- It says whether anyone could peek: an agent that reads the state, or one that reads the lab's view of it.
	function driver.begin_doubts(rules, definitions, reads_state, reads_view)
		sample = { rules = rules, agents = { random_agent }, positions = {}, games = 0, size = 0 }
		for slot, definition in definitions do
			sample.agents[slot] = driver.adopt(definition)
		end
		local game = driver.declare()
		return game.face_up ~= true and (reads_state or reads_view and not game.view)
	end

	function driver.sample_for_doubts()
		return samples.add_game(sample)
	end

	-- nil if nothing is in doubt. `table_name` is what the script calls the table that it returns, if anything.
	function driver.end_doubts(table_name)
		local study = find_doubts(sample)
		sample = nil
		study.table_name = table_name
		if #study.doubts == 0 then
			return nil
		end
		study.decks = {}
		for _, doubt in study.doubts do
			doubt.deck = deck_of(study, doubt)
			if doubt.deck then
				study.decks[doubt.deck.name] = true
			end
		end
		local reasons, names, statements = {}, {}, {}
		for _, name in study.game.face_up or {} do
			table.insert(names, literal(name))
		end
		for _, doubt in study.doubts do
			table.insert(reasons, `  - {reason(doubt)}`)
			table.insert(names, literal(doubt.part.name))
			table.insert(statements, hiding_statement(study, doubt))
		end
		local parts, body = table.concat(reasons, "\n"), table.concat(statements, " ")
		local face_up, hide = `face_up = \{ {table.concat(names, ", ")} }`, `(state, seat, rules) {body} end`
		local place = tr(`above \`return {table_name}\``, `\`return {table_name}\` の上`)
		if table_name then
			face_up, hide = `{table_name}.{face_up}`, `function {table_name}.hide{hide}`
		else
			face_up, hide, place = `{face_up},`, `hide = function{hide},`, tr("below `return {`", "`return {` の下")
		end
		local where = `{location_of(study.game.hide or study.game.setup)}`
		local secret = if study.game.hide
			then tr(`If it is secret, add this to \`hide\`:\n    {body}`, `見えないなら、\`hide\` の中に次の行を加えてください:\n    {body}`)
			else tr("If it is secret, add this line instead:", "見えないなら、代わりに次の行を加えてください:")
				.. `\n    {hide}`
		local mixed = if #study.doubts == 1 then "" else tr(
			"\nIf only some parts are secret, add both lines, and keep each part in one of them.",
			"\n一部だけが見えないなら、両方の行を加えて、各項目をどちらか一方にだけ残してください。"
		)
		return tr(
			`{where}: the script does not say whether the players can see:\n{parts}\nIf everyone sees it, add this line {place}:\n    {face_up}\n{secret}{mixed}`,
			`{where}: 次のものがプレイヤーから見えるかどうかが、スクリプトに書かれていません:\n{parts}\n全員に見えるなら、{place}に次の行を加えてください:\n    {face_up}\n{secret}{mixed}`
		)
	end
end
