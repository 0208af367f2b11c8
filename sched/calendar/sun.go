package calendar

import (
	"math"
	"time"
)

// solarTerm returns the day, in Korea, on which the sun reaches an ecliptic
// longitude in degrees: 0 is 춘분, 90 하지, 270 동지.
func solarTerm(year int, longitude float64) Date {
	const (
		tropicalYear = 365.2422
		j2000        = 946728000 // noon on 1 January 2000, in Unix time
		korea        = 9 * 3600
	)
	// The sun stands at about 280 degrees when a year begins.
	days := float64(year-2000)*tropicalYear + math.Mod(longitude+80, 360)/360*tropicalYear
	for range 4 {
		days += math.Remainder(longitude-sunLongitude(days/36525), 360) / 360 * tropicalYear
	}
	// Astronomical time runs ahead of civil time, by about a minute in this century.
	lead := min(max(0.65*float64(year-1900), 0), 70)
	return DateOf(time.Unix(j2000+korea+int64(days*daySeconds-lead), 0).UTC())
}

// sunLongitude returns the sun's apparent longitude in degrees, t Julian
// centuries after 2000: the mean motion, the equation of the centre, the largest
// pulls of the planets and the moon, aberration and nutation.
func sunLongitude(t float64) float64 {
	sin := func(degrees float64) float64 { return math.Sin(degrees * math.Pi / 180) }
	anomaly := 357.52911 + 35999.05029*t
	centre := (1.914602-0.004817*t)*sin(anomaly) + (0.019993-0.000101*t)*sin(2*anomaly) + 0.000289*sin(3*anomaly)
	pulls := 0.00134*sin(81.98+22518.7541*t) + 0.00154*sin(344.08+45037.5082*t) + 0.00200*sin(247.05+32964.3577*t) +
		0.00179*sin(297.85+445267.1142*t) + 0.00178*sin(251.39+20.20*t)
	return 280.46645 + 36000.76983*t + 0.0003032*t*t + centre + pulls - 0.00569 - 0.00478*sin(125.04-1934.136*t)
}
