package when

import "slices"

func english() []entry {
	return slices.Concat(
		series(ones, 1, 1, "one, two, three, four, five, six, seven, eight, nine"),
		series(teens, 10, 1, "ten, eleven, twelve, thirteen, fourteen, fifteen, sixteen, seventeen, eighteen, nineteen"),
		series(tens, 20, 10, "twenty, thirty, forty, fifty, sixty, seventy, eighty, ninety"),
		series(ordinal, 1, 1, "first, second, third, fourth, fifth, sixth, seventh, eighth, ninth, tenth, eleventh, twelfth, "+
			"thirteenth, fourteenth, fifteenth, sixteenth, seventeenth, eighteenth, nineteenth, twentieth"),
		series(monthName, 1, 1, "january|jan|jan., february|feb|feb., march|mar|mar., april|apr|apr., may, june|jun|jun., "+
			"july|jul|jul., august|aug|aug., september|sept|sept.|sep|sep., october|oct|oct., november|nov|nov., december|dec|dec."),
		series(weekday, 0, 1, "sunday|sun, monday|mon|mon., tuesday|tue|tue.|tues|tues., wednesday|wed|wed.|weds, "+
			"thursday|thu|thu.|thur|thurs|thurs., friday|fri|fri., saturday|sat|sat."),
		series(dayWord, -2, 1, "day before yesterday, yesterday, today|later today, "+
			"tomorrow|tmrw|tmr|tmw, day after tomorrow|overmorrow"),
		series(weekWord, -1, 1, "last week, this week|current week, next week|following week, week after next"),
		series(monthWord, -1, 1, "last month, this month|current month|the month, next month|following month"),
		series(yearWord, -1, 1, "last year, this year, next year"),
		[]entry{
			{ordinal, 30, "thirtieth"},
			{ordinalOf, 0, "st|nd|rd|th"},
			{zero, 0, "oh|o"},
			{article, 0, "a|an"},
			{couple, 2, "couple|couple of|pair of"},
			{half, 0, "half"},
			{quarter, 0, "quarter|quarters"},

			{length, seconds, "s|sec|secs|second|seconds"},
			{length, minutes, "m|min|mins|minute|minutes"},
			{length, hours, "h|hr|hrs|hour|hours"},
			{length, days, "d|day|days"},
			{length, weeks, "w|wk|wks|week|weeks"},
			{length, fortnights, "fortnight|fortnights"},
			{length, months, "mo|month|months"},
			{length, years, "y|yr|yrs|year|years"},
			{hourLetter, 0, "h"},

			{present, 0, "now|right now|just now"},
			{tonight, night, "tonight|tonite|later tonight"},
			{tonight, morning, "this morning"},
			{tonight, afternoon, "this afternoon"},
			{tonight, evening, "this evening"},
			{whichDay, thisOne, "this"},
			{whichDay, comingOne, "coming|upcoming|this coming|this upcoming"},
			{whichDay, nextOne, "next"},
			{whichDay, previousOne, "last|past|previous"},
			{lastDay, 0, "last day|end of"},
			{lastOne, 0, "last"},

			{dayPart, dawn, "early morning|early in the morning"},
			{dayPart, morning, "morning"},
			{dayPart, midday, "lunch time"},
			{dayPart, afternoon, "afternoon"},
			{dayPart, evening, "evening"},
			{dayPart, night, "night"},
			{meridiem, am, "a m|a . m|a . m .|in the am"},
			{meridiem, pm, "p m|p . m|p . m .|p|in the pm"},
			{hourMark, 0, "o clock|o' clock|ish|-ish"},
			{namedClock, 12, "noon|noonish|mid day|mid-day"},
			{namedClock, 24, "mid night|mid-night"},
			{timeMark, 0, "t"},
			{utcMark, 0, "z"},

			{delayLead, 0, "in|within|after|in about|in around|in another|in exactly|in like|in just"},
			{delayTail, 0, "later|hence|time|'s time|' time"},
			{before, 0, "before"},
			{ago, 0, "ago"},
			{past, 0, "past|after|from"},
			{to, 0, "to|before|till|til"},
			{from, 0, "from|after"},
			{and, 0, "and"},

			{cue, 0, "at|@|around|at around|at about|approximately|at approximately|at exactly"},
			{lead, 0, "at|@|around|at around|at about|approximately|at approximately|at exactly|on|for|in|the"},
			{adverb, 0, "in|on"},
			{joiner, 0, "of|,"},
			{particle, 0, "sharp|exactly|on the dot"},
			{follower, 0, "that|about|with|please|pls|so|and|i|remind|thanks"},

			{homonym, 0, "sun|sat|sat.|wed|wed.|may|march|mar|mar.|jan|jan.|april|june|august"},
			{hint, morning, "morning|breakfast|wake|get up"},
			{hint, midday, "lunch"},
			{hint, evening, "evening|afternoon|night|dinner|supper|bed|bedtime"},
			{bound, 0, "before|after|until|till|til|by|between|from|since|through|thru|past|starting|earlier|prior to|closest|nearest"},
			{either, 0, "or|not|except"},
			{zoneNoun, 0, "time"},

			{refusal, repeats, "every|every day|each|daily|weekly|monthly|yearly|annually|hourly|nightly|biweekly|weekday|weekdays|" +
				"weekends|mornings|afternoons|evenings|nights|mondays|tuesdays|wednesdays|thursdays|fridays|saturdays|sundays|" +
				"repeat|repeats|repeating|repeatedly|recurring|twice|always"},
			{refusal, lunarDates, "lunar"},
			{refusal, namedDays, "christmas|xmas|easter|thanksgiving|halloween|new year|new years|valentine|valentines|chuseok|" +
				"mother's day|mothers day|father's day|fathers day|labor day|memorial day|independence day|boxing day|" +
				"good friday|black friday|cyber monday|ash wednesday|palm sunday"},
			{refusal, zones, "utc|gmt|kst|jst|est|edt|cst|cdt|mst|mdt|pst|pdt|cet|cest|bst|ist|aest|et|pt|eastern|pacific|time zone"},
			{refusal, vagueTimes, "weekend|business day|business days|working day|working days|someday|hundred|thousand"},
		},
	)
}
