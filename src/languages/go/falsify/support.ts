/** Stands after the package clause, on its line. */
export const IMPORTS =
  '; import (donewhenOS "os"; donewhenReflect "reflect"; donewhenTesting "testing"; donewhenUnsafe "unsafe")';

/**
 * The functions that a falsified file calls. Their names start with `prefix`, since the files of a package share theirs.
 * They use no generics, which a module's `go` line may forbid.
 */
export const supportCode = (prefix: string, log: string): string => `
// A helper may be handed a stand-in for the test, whose failure fails nothing.
func ${prefix}Note(handle interface{}, reach string) bool {
	t, isTest := handle.(*donewhenTesting.T)
	if !isTest || t == nil {
		return false
	}
	file, err := donewhenOS.OpenFile(${JSON.stringify(log)}, donewhenOS.O_APPEND|donewhenOS.O_CREATE|donewhenOS.O_WRONLY, 0600)
	if err != nil {
		return false
	}
	defer file.Close()
	_, err = file.WriteString(reach + "\\t" + t.Name() + "\\n")
	return err == nil
}

func ${prefix}Checks(handle interface{}, condition bool) bool {
	${prefix}Note(handle, "other")
	return condition
}

func ${prefix}Differs(handle interface{}, differs bool) bool {
	return differs || ${prefix}Note(handle, "falsified")
}

func ${prefix}Other(handle interface{}, expected interface{}) interface{} {
	if ${prefix}Note(handle, "falsified") {
		return "falsified by donewhen"
	}
	return expected
}

// Reports whether every part of the value could be changed.
func ${prefix}Change(value donewhenReflect.Value) bool {
	value = donewhenReflect.NewAt(value.Type(), donewhenUnsafe.Pointer(value.UnsafeAddr())).Elem()
	switch kind := value.Kind(); {
	case kind == donewhenReflect.Bool:
		value.SetBool(!value.Bool())
	case kind == donewhenReflect.String:
		value.SetString("X" + value.String() + "X")
	case kind >= donewhenReflect.Int && kind <= donewhenReflect.Int64:
		value.SetInt(value.Int() + 1000000007)
	case kind >= donewhenReflect.Uint && kind <= donewhenReflect.Uint64:
		value.SetUint(value.Uint() + 1000000007)
	case kind == donewhenReflect.Float32 || kind == donewhenReflect.Float64:
		value.SetFloat(value.Float() + 1000000007)
	case kind == donewhenReflect.Struct:
		all := value.NumField() > 0
		for at := 0; at < value.NumField(); at++ {
			all = ${prefix}Change(value.Field(at)) && all
		}
		return all
	default:
		return false
	}
	return true
}

// An honest method may pass over a field, or take two values as one. So it must accept a zero value too, to be blunt.
func ${prefix}Equal(handle interface{}, method interface{}, expected interface{}) bool {
	equal := donewhenReflect.ValueOf(method)
	accepts := func(value donewhenReflect.Value) bool { return equal.Call([]donewhenReflect.Value{value})[0].Bool() }
	value := donewhenReflect.ValueOf(expected)
	if !value.IsValid() {
		value = donewhenReflect.Zero(equal.Type().In(0))
	} else if !value.Type().AssignableTo(equal.Type().In(0)) {
		value = value.Convert(equal.Type().In(0))
	}
	if same := accepts(value); !same || !${prefix}Note(handle, "falsified") {
		return same
	}
	plain := donewhenReflect.Indirect(value)
	if !plain.IsValid() {
		return false
	}
	zero, changed := donewhenReflect.New(plain.Type()), donewhenReflect.New(plain.Type())
	changed.Elem().Set(plain)
	isChanged := ${prefix}Change(changed.Elem())
	if value.Kind() != donewhenReflect.Ptr {
		zero, changed = zero.Elem(), changed.Elem()
	}
	return isChanged && accepts(changed) && accepts(zero)
}
`;
