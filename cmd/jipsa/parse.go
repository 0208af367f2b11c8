package main

import "errors"

func (p *process) parse([]string, bool) error { return errors.ErrUnsupported }
