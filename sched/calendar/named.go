package calendar

// Named is a day that comes once a year and has a name. Its value may be stored.
type Named string

// The named days.
const (
	// Days with a fixed date.

	NewYear              Named = "new_year" // 신정
	Epiphany             Named = "epiphany"
	GroundhogDay         Named = "groundhog_day"
	Valentine            Named = "valentine"
	IndependenceMovement Named = "independence_movement" // 삼일절
	SamgyeopsalDay       Named = "samgyeopsal_day"       // 삼겹살데이
	WomensDay            Named = "womens_day"
	WhiteDay             Named = "white_day"
	StPatrick            Named = "st_patrick"
	AprilFools           Named = "april_fools" // 만우절
	ArborDay             Named = "arbor_day"   // 식목일
	BlackDay             Named = "black_day"
	EarthDay             Named = "earth_day"
	WorkersDay           Named = "workers_day"   // 노동절, 근로자의 날, May Day
	ChildrensDay         Named = "childrens_day" // 어린이날
	ParentsDay           Named = "parents_day"   // 어버이날
	RoseDay              Named = "rose_day"
	TeachersDay          Named = "teachers_day" // 스승의 날
	CouplesDay           Named = "couples_day"  // 부부의 날
	MemorialDay          Named = "memorial_day" // 현충일
	Juneteenth           Named = "juneteenth"
	KoreanWarDay         Named = "korean_war_day" // 6·25
	USIndependence       Named = "us_independence"
	ConstitutionDay      Named = "constitution_day" // 제헌절
	LiberationDay        Named = "liberation_day"   // 광복절
	ArmedForcesDay       Named = "armed_forces_day" // 국군의 날
	DisabilityDay        Named = "disability_day"   // 장애인의 날
	ScienceDay           Named = "science_day"      // 과학의 날
	EnvironmentDay       Named = "environment_day"  // 환경의 날
	SeniorsDay           Named = "seniors_day"      // 노인의 날
	PoliceDay            Named = "police_day"       // 경찰의 날
	DokdoDay             Named = "dokdo_day"        // 독도의 날
	StudentsDay          Named = "students_day"     // 학생의 날
	FoundationDay        Named = "foundation_day"   // 개천절
	HangulDay            Named = "hangul_day"       // 한글날
	Halloween            Named = "halloween"
	AllSaints            Named = "all_saints"
	GuyFawkes            Named = "guy_fawkes"
	PeperoDay            Named = "pepero_day"   // 빼빼로데이
	VeteransDay          Named = "veterans_day" // also Remembrance Day
	ChristmasEve         Named = "christmas_eve"
	Christmas            Named = "christmas"
	BoxingDay            Named = "boxing_day"
	NewYearsEve          Named = "new_years_eve"

	// Days that fall on a certain weekday.

	MartinLutherKing Named = "martin_luther_king"
	PresidentsDay    Named = "presidents_day"
	MothersDay       Named = "mothers_day"       // as in the United States
	ComingOfAgeDay   Named = "coming_of_age_day" // 성년의 날
	USMemorialDay    Named = "us_memorial_day"
	FathersDay       Named = "fathers_day"
	USLaborDay       Named = "us_labor_day"
	ColumbusDay      Named = "columbus_day" // also Canada's Thanksgiving
	Thanksgiving     Named = "thanksgiving" // as in the United States
	BlackFriday      Named = "black_friday"
	CyberMonday      Named = "cyber_monday"
	Advent           Named = "advent" // its first Sunday

	// Easter, by the Western reckoning unless named otherwise, and the days tied to it.

	ShroveTuesday   Named = "shrove_tuesday" // Mardi Gras
	AshWednesday    Named = "ash_wednesday"
	MotheringSunday Named = "mothering_sunday"
	PalmSunday      Named = "palm_sunday"
	MaundyThursday  Named = "maundy_thursday"
	GoodFriday      Named = "good_friday"
	HolySaturday    Named = "holy_saturday"
	Easter          Named = "easter"
	EasterMonday    Named = "easter_monday"
	Ascension       Named = "ascension"
	Pentecost       Named = "pentecost"
	WhitMonday      Named = "whit_monday"
	TrinitySunday   Named = "trinity_sunday"
	CorpusChristi   Named = "corpus_christi"
	OrthodoxEaster  Named = "orthodox_easter"

	// Days of the lunar calendar.

	SeollalEve      Named = "seollal_eve"      // 섣달그믐
	Seollal         Named = "seollal"          // 설날
	Daeboreum       Named = "daeboreum"        // 정월대보름
	Samjinnal       Named = "samjinnal"        // 삼짇날
	BuddhasBirthday Named = "buddhas_birthday" // 부처님 오신 날
	Dano            Named = "dano"             // 단오
	Yudu            Named = "yudu"             // 유두
	Chilseok        Named = "chilseok"         // 칠석
	Baekjung        Named = "baekjung"         // 백중
	Chuseok         Named = "chuseok"          // 추석
	Jungyangjeol    Named = "jungyangjeol"     // 중양절

	// The 24 solar terms (절기), on their dates in Korea, and the days counted from them.

	Sohan        Named = "sohan"        // 소한
	Daehan       Named = "daehan"       // 대한
	Ipchun       Named = "ipchun"       // 입춘
	Usu          Named = "usu"          // 우수
	Gyeongchip   Named = "gyeongchip"   // 경칩
	Chunbun      Named = "chunbun"      // 춘분, the March equinox
	Cheongmyeong Named = "cheongmyeong" // 청명
	Gogu         Named = "gogu"         // 곡우
	Ipha         Named = "ipha"         // 입하
	Soman        Named = "soman"        // 소만
	Mangjong     Named = "mangjong"     // 망종
	Haji         Named = "haji"         // 하지, the June solstice
	Soseo        Named = "soseo"        // 소서
	Daeseo       Named = "daeseo"       // 대서
	Ipchu        Named = "ipchu"        // 입추
	Cheoseo      Named = "cheoseo"      // 처서
	Baengno      Named = "baengno"      // 백로
	Chubun       Named = "chubun"       // 추분, the September equinox
	Hallo        Named = "hallo"        // 한로
	Sanggang     Named = "sanggang"     // 상강
	Ipdong       Named = "ipdong"       // 입동
	Soseol       Named = "soseol"       // 소설
	Daeseol      Named = "daeseol"      // 대설
	Dongji       Named = "dongji"       // 동지, the December solstice
	Hansik       Named = "hansik"       // 한식
	Chobok       Named = "chobok"       // 초복
	Jungbok      Named = "jungbok"      // 중복
	Malbok       Named = "malbok"       // 말복
)
