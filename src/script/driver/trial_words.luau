-- The words that random games turn up, for words.rs to tell a card or a field from a slip.

do
	local MOST_GAMES, LONGEST_GAME, MOST_LOOKS = 100, 2000, 100000
	-- What a declaration holds under these keys is the game's cards and moves, and not the lab's terms.
	local CONTENTS = { cards = true, fields = true, default = true, moves = true, names = true, japanese = true }
	local DEEPEST_DECLARATION = 5

	local trials = setmetatable({}, { __mode = "k" })

	local function add(set, word)
		if type(word) == "string" then
			set[word] = true
		end
	end

	local function note_declaration(trial, declared, depth)
		for key, value in next, declared do
			add(trial.declared, key)
			add(trial.labels, value)
			if type(value) == "table" and not CONTENTS[key] and depth < DEEPEST_DECLARATION then
				note_declaration(trial, value, depth + 1)
			end
		end
	end

	-- `in_moves` gets whatever `mentions` would find, and `labels` texts such as a title or a phase.
	local function note_position(trial, node)
		for key, value in next, node.state do
			add(trial.fields, key)
			add(trial.labels, value)
			trial.looks += 1
		end
		for _, move in node.seat and node.moves or {} do
			add(trial.in_moves, move)
			trial.looks += 1
			for key, value in if type(move) == "table" then move else {} do
				add(trial.fields, key)
				add(trial.in_moves, if type(value) == "table" then value.name else value)
			end
		end
	end

	local function play_game(trial, rules, most_moves)
		local luck = stream(trial.games)
		local node = driver.start(rules, luck())
		if most_moves == 0 then
			note_declaration(trial, node.game, 1)
			trial.has_every_move = node.seat and type(node.game.moves) == "table" and not ASKS
		end
		note_position(trial, node)
		for _ = 1, most_moves do
			if not node.seat then
				break
			end
			driver.step(node, random_agent(node, luck), luck())
			note_position(trial, node)
		end
	end

	-- What is known so far, after one more game if it is to `go_on`. At first it is only a game's set-up.
	function driver.trial_words(rules, go_on)
		local trial = trials[rules] or { games = 0, looks = 0, in_moves = {}, fields = {}, labels = {}, declared = {} }
		trials[rules] = trial
		if go_on or trial.games == 0 then
			trial.games += 1
			local ok = pcall(play_game, trial, rules, if trial.games == 1 then 0 else LONGEST_GAME)
			set_seed(-1)
			trial.has_failed = not ok
			trial.is_over = not ok or trial.games > MOST_GAMES or trial.looks > MOST_LOOKS
		end
		return trial
	end
end
