package sandbox

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"strings"

	"jipsa/internal/i18n"
)

func (s *Sandbox) probe() (jail, error) {
	path, err := exec.LookPath("bwrap")
	if err != nil {
		return nil, notInstalled("bubblewrap")
	}
	if _, err := exec.LookPath("bash"); err != nil {
		return nil, notInstalled("bash")
	}
	for _, b := range []bubblewrap{{path, true}, {path, false}} {
		if err = s.try(b); err == nil {
			return b, nil
		}
	}
	return nil, diagnose(os.DirFS("/"), realPath(path), err)
}

func notInstalled(pkg string) *Unavailable {
	problem := &Unavailable{Why: i18n.T("샌드박스에 필요한 %s 패키지가 설치되어 있지 않아요.",
		"The sandbox needs %s, which is not installed.").F(pkg)}
	for _, install := range []string{"apt-get install", "dnf install", "pacman -S", "zypper install", "apk add"} {
		manager, _, _ := strings.Cut(install, " ")
		if _, err := exec.LookPath(manager); err == nil {
			problem.Fix = "sudo " + install + " " + pkg
			break
		}
	}
	return problem
}

// allowInAppArmor lifts Ubuntu's restriction for one program, not for the whole system.
const allowInAppArmor = `echo 'abi <abi/4.0>, profile jipsa-bwrap "%s" flags=(unconfined) { userns, }'` +
	` | sudo tee /etc/apparmor.d/jipsa-bwrap && sudo apparmor_parser -r /etc/apparmor.d/jipsa-bwrap`

// diagnose looks in the system's files for the reason why bwrap failed with err.
func diagnose(system fs.FS, bwrap string, err error) *Unavailable {
	setTo := func(setting, value string) bool {
		data, _ := fs.ReadFile(system, "proc/sys/"+setting) // most kernels lack one or another
		return strings.TrimSpace(string(data)) == value
	}
	exists := func(path string) bool {
		_, err := fs.Stat(system, path)
		return err == nil
	}
	switchOn := func(setting string) *Unavailable {
		return &Unavailable{
			Why: i18n.T("샌드박스에 필요한 사용자 네임스페이스가 커널에서 꺼져 있어요.",
				"The sandbox needs user namespaces, which are switched off in the kernel."),
			Fix: "echo " + setting + " | sudo tee /etc/sysctl.d/60-jipsa.conf && sudo sysctl --system",
		}
	}
	switch {
	case exists(".dockerenv") || exists("run/.containerenv"):
		return &Unavailable{Why: i18n.T(
			"이 컨테이너 안에서는 샌드박스를 시작할 수 없어요: %v. 쓰려면 컨테이너의 --security-opt에 seccomp=unconfined, apparmor=unconfined, systempaths=unconfined가 필요해요.",
			"This container doesn't let the sandbox start: %v. It would need --security-opt with seccomp=unconfined, apparmor=unconfined and systempaths=unconfined.").F(err)}
	case setTo("user/max_user_namespaces", "0"):
		return switchOn("user.max_user_namespaces=16384")
	case setTo("kernel/unprivileged_userns_clone", "0"):
		return switchOn("kernel.unprivileged_userns_clone=1")
	case setTo("kernel/apparmor_restrict_unprivileged_userns", "1"):
		return &Unavailable{
			Why: i18n.T("AppArmor가 bubblewrap의 사용자 네임스페이스를 막고 있어요. Ubuntu 24.04부터의 기본 설정이에요.",
				"AppArmor keeps bubblewrap from making user namespaces, as Ubuntu does by default from 24.04."),
			Fix: fmt.Sprintf(allowInAppArmor, bwrap),
		}
	}
	return cannotStart(err)
}
