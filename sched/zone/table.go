package zone

// table has a zone on each line, and after it the names that its own doesn't
// give away, in lower case and without spaces.
const table = `Asia/Seoul 서울 한국 대한민국 부산 제주 korea southkorea busan kst
America/New_York 뉴욕 워싱턴 보스턴 애틀랜타 뉴저지 미국동부 nyc boston washington atlanta miami philadelphia eastern est edt et
America/Chicago 시카고 댈러스 휴스턴 텍사스 미국중부 dallas houston austin texas central cst cdt
America/Denver 덴버 mountain mst mdt
America/Los_Angeles 로스앤젤레스 엘에이 샌프란시스코 시애틀 캘리포니아 라스베이거스 미국서부 la sanfrancisco seattle sandiego lasvegas california pacific pst pdt pt
America/Phoenix 피닉스 arizona
America/Anchorage 알래스카 alaska
Pacific/Honolulu 하와이 호놀룰루 hawaii
America/Toronto 토론토 몬트리올 ottawa
America/Vancouver 밴쿠버
America/Halifax atlantic
America/St_Johns newfoundland
America/Mexico_City 멕시코시티
America/Bogota 보고타 콜롬비아 colombia
America/La_Paz bolivia
America/Santiago 산티아고 칠레 chile
America/Sao_Paulo 상파울루 brasilia riodejaneiro
America/Argentina/Buenos_Aires 부에노스아이레스 아르헨티나 argentina
UTC utc gmt 협정세계시
Europe/London 런던 영국 uk england britain edinburgh
Europe/Berlin 베를린 독일 프랑크푸르트 뮌헨 germany frankfurt munich cet cest
Europe/Paris 파리 프랑스 france
Europe/Rome 로마 이탈리아 밀라노 italy milan
Europe/Madrid 마드리드 스페인 바르셀로나 spain barcelona
Europe/Lisbon 리스본 포르투갈 portugal
Europe/Amsterdam 암스테르담 네덜란드 netherlands
Europe/Zurich 취리히 스위스 switzerland geneva
Europe/Vienna 빈 비엔나 오스트리아 austria
Europe/Prague 프라하 체코
Europe/Warsaw 바르샤바 폴란드 poland
Europe/Stockholm 스톡홀름 스웨덴 sweden
Europe/Helsinki 헬싱키 핀란드 finland
Europe/Athens 아테네 그리스 greece
Europe/Istanbul 이스탄불 튀르키예 터키 turkey
Europe/Moscow 모스크바
Africa/Lagos 나이지리아 nigeria
Africa/Johannesburg 요하네스버그 남아공 southafrica capetown
Africa/Cairo 카이로 이집트 egypt
Africa/Nairobi 나이로비 케냐 kenya
Asia/Jerusalem 예루살렘 이스라엘 israel telaviv
Asia/Tehran 테헤란 iran
Asia/Dubai 두바이 아부다비 uae abudhabi
Asia/Tashkent 타슈켄트 우즈베키스탄
Asia/Kolkata 인도 뉴델리 뭄바이 india delhi newdelhi mumbai bangalore
Asia/Kathmandu 네팔 카트만두 nepal
Asia/Dhaka 방글라데시 bangladesh
Asia/Bangkok 방콕 태국 치앙마이 thailand
Asia/Ho_Chi_Minh 베트남 호찌민 호치민 하노이 다낭 vietnam hanoi danang
Asia/Jakarta 자카르타
Asia/Shanghai 중국 베이징 북경 상하이 상해 china beijing
Asia/Makassar 발리 bali
Asia/Hong_Kong 홍콩
Asia/Taipei 대만 타이베이 taiwan
Asia/Singapore 싱가포르 싱가폴
Asia/Kuala_Lumpur 말레이시아 쿠알라룸푸르 malaysia
Asia/Manila 필리핀 마닐라 세부 philippines cebu
Asia/Ulaanbaatar 몽골 울란바토르
Asia/Tokyo 일본 도쿄 동경 오사카 후쿠오카 japan osaka jst
Australia/Perth 퍼스
Australia/Adelaide 애들레이드
Australia/Darwin 다윈
Australia/Brisbane 브리즈번
Australia/Sydney 시드니 캔버라
Australia/Melbourne 멜버른
Pacific/Guam 괌 사이판
Pacific/Auckland 뉴질랜드 오클랜드 newzealand wellington
`
