-- Types for a lab script. For luau-lsp, add this file to the setting `luau-lsp.types.definitionFiles`.

export type Seat = number
export type Rules = { players: number, [string]: any }
export type Plain = number | string | boolean | { number } | { string }
export type Param = Plain | {
	default: Plain?,
	min: number?,
	max: number?,
	decimals: boolean?,
	choices: { string }?,
	cards: { [string]: { [string]: Plain } }?,
	fields: { [string]: any }?,
	help: string?,
}
export type Choose<S, M> = (state: S, seat: Seat, moves: { M }, rules: Rules, params: { [string]: any }) -> M
export type Described<F> = F | { value: F, help: string? }
export type Measure<S> = (state: S, ...any) -> (number | boolean)?
export type Shown = { seat: Seat, owner: Seat, card: any }
export type Name = string | number

export type Game<S, M> = {
	setup: (rules: Rules) -> S,
	turn: ((state: S, rules: Rules) -> Seat?)?,
	moves: ((state: S, rules: Rules) -> { M }) | { M },
	play: (state: S, move: M, rules: Rules) -> (),
	score: ((state: S, seat: Seat, rules: Rules) -> number)?,
	winners: ((state: S, rules: Rules) -> Seat | string | { Seat | string } | boolean)?,
	team: ((state: S, seat: Seat, rules: Rules) -> Name?)?,
	cooperative: boolean?,
	lowest_wins: boolean?,
	face_up: (boolean | { string })?,
	tags: { [string]: Described<(state: S, seat: Seat, rules: Rules) -> (Name | boolean)?> }?,
	game_tags: { [string]: Described<(state: S, rules: Rules) -> (Name | boolean)?> }?,
	rounds: ((state: S, rules: Rules) -> number)?,
	describe: ((state: S, move: M, rules: Rules) -> string?)?,
	hide: ((state: S, seat: Seat, rules: Rules) -> ())?,
	check: ((state: S, rules: Rules) -> ())?,
	view: ((state: S, seat: Seat, rules: Rules) -> string)?,
	secret: ((state: S, move: M, rules: Rules) -> boolean)?,
	components: { [string]: (state: S, rules: Rules) -> number }?,
	names: { [string]: string }?,
	sentences: { [string]: string }?,
	japanese: { [string]: string }?,
	title: string?,
	summary: string?,
	caveat: string?,
	players: (number | { min: number?, max: number?, counts: { number }?, default: number? })?,
	params: { [string]: Param }?,
	agents: { [string]: Choose<S, M> | { choose: Choose<S, M>, params: { [string]: Param }?, help: string? } }?,
	default_agent: string?,
	actions: { string }?,
	features: { [string]: Described<(state: S, seat: Seat, rules: Rules) -> number | boolean> }?,
	move_features: { [string]: Described<(state: S, move: M, rules: Rules) -> number | boolean> }?,
	metrics: { [string]: Measure<S> | { value: Measure<S>, rate: boolean?, per_seat: boolean?, help: string? } }?,
	events: { string }?,
}

declare lab: {
	roll: (sides: number?) -> number,
	chance: (probability: number) -> boolean,
	pick: <T>(list: { T }) -> T?,
	deck: (cards: { [any]: any }) -> { any },
	draw: <T>(deck: { T }, discards: { T }?) -> T?,
	deal: <T>(deck: { T }, count: number, discards: { T }?) -> { T },
	remove: <T>(list: { T }, item: T) -> T,
	count: <T>(list: { T }, item: T) -> number,
	unique: <T>(list: { T }) -> { T },
	range: (from: number, to: number) -> { number },
	each: (players: number, value: any) -> { any },
	next_seat: (seat: Seat, players: number) -> Seat,
	hide_hands: <T>(hands: { { T } }, seat: Seat, ...{ T }) -> (),
	hide_piles: <T>(...{ T }) -> (),
	show: (shown: { Shown }, seat: Seat, owner: Seat, cards: any) -> (),
	forget: (shown: { Shown }, owner: Seat, card: any?) -> (),
	hide_unseen: <T>(shown: { Shown }, hands: { [Seat]: { T } }, seat: Seat, ...{ T }) -> (),
	ask: <T>(seat: Seat, options: { T }, action: string?) -> T,
	waiting: (picks: { [Seat]: any }, players: number) -> Seat?,
	hide_picks: <T>(picks: { [Seat]: T }, seat: Seat, options: { T } | (seat: Seat) -> { T }) -> (),
	say: (...any) -> (),
	whisper: (seat: Seat, ...any) -> (),
	card: (seat: Seat, name: string) -> (),
	event: (name: string, amount: number?) -> (),
}
