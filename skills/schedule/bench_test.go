package schedule

import (
	"fmt"
	"log/slog"
	"testing"
	"time"

	"jipsa/internal/family"
	"jipsa/internal/outbox"
	"jipsa/internal/store"
	"jipsa/internal/store/storetest"
	"jipsa/internal/tool"
	"jipsa/sched"
	"jipsa/sched/when"
	"jipsa/sched/zone"
	"jipsa/skills/schedule/request"
)

// stocked returns a schedule that has five entries today, twenty series, and the
// rest spread over the twenty years around it.
func stocked(b *testing.B, entries int) (*Schedule, tool.Call) {
	seoul, _ := zone.Load("Asia/Seoul")
	db, members, log := storetest.Open(b), family.Family{Zone: seoul}, slog.New(slog.DiscardHandler)
	s := New(Options{DB: db, Family: members, Timers: sched.New(db, members, log), Outbox: outbox.New(), Log: log})
	c := tool.Call{Now: time.Now().In(seoul), Quick: true}
	err := db.Tx(b.Context(), func(tx *store.Tx) (err error) {
		if c.Who, err = members.Owner(b.Context(), tx); err != nil {
			return err
		}
		d, err := s.writing(b.Context(), tx, c)
		for i := 0; i < entries && err == nil; i++ {
			t := when.Time{At: c.Now.AddDate(0, 0, (10+i%3650)*(i%2*2-1))}
			if i < 5 {
				t.At = c.Now
			} else if i < 25 {
				t, _ = when.Parse("매주 월요일 9시", c.Now, "")
			}
			err = d.write(&entry{Title: fmt.Sprint("일정 ", i), Kind: request.Event, timing: timingOf(t)})
		}
		return err
	})
	if err != nil {
		b.Fatal(err)
	}
	return s, c
}

func BenchmarkSchedule(b *testing.B) {
	for _, entries := range []int{100, 100_000} {
		s, c := stocked(b, entries)
		b.Run(fmt.Sprint("today/", entries), func(b *testing.B) {
			for b.Loop() {
				if _, err := s.reading(b.Context(), s.DB, c).agenda(request.List{When: "오늘"}); err != nil {
					b.Fatal(err)
				}
			}
		})
		b.Run(fmt.Sprint("add/", entries), func(b *testing.B) {
			for b.Loop() {
				c.Turn++
				plan, _ := s.planAdd(b.Context(), c, request.Add{Title: "치과", When: fmt.Sprintf("%d일 뒤 오후 3시", 4000+c.Turn), Kind: request.Event})
				err := s.DB.Tx(b.Context(), func(tx *store.Tx) error {
					result, err := plan.Store(b.Context(), tx)
					if !result.Saved {
						b.Fatal(result.Text, err)
					}
					return err
				})
				if err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
