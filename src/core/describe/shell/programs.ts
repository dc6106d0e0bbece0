import type { Effect } from "../../policy/policy.ts";
import { wordSet } from "../../text/tokens.ts";

/** Programs that only report, unless their output is redirected. */
export const READ_ONLY_PROGRAMS = wordSet(`
  ls ll dir cd pwd cat less more head tail wc grep egrep rg find locate which whereis whoami who id groups date cal uptime
  uname hostname df du free ps top htop lsblk lscpu lsb_release file stat tree echo printf man history clear exit sort uniq
  cut diff ifconfig netstat ss env printenv type [ true sleep ipconfig tasklist systeminfo get-childitem get-content
  get-process get-location`);

/** Programs that run the rest of the line. */
export const WRAPPERS = wordSet("nohup time nice xargs exec command timeout watch env busybox setsid stdbuf builtin");
/** Programs whose arguments hold a command to run somewhere else, or in another shell. */
export const CARRIERS = wordSet("ssh docker podman kubectl cmd powershell pwsh wsl npx chroot flock parallel find");
export const ELEVATORS = wordSet("sudo doas su pkexec runas");

export const PACKAGE_MANAGERS = wordSet(`
  apt apt-get aptitude dpkg dnf yum rpm zypper pacman apk snap flatpak brew port pip pip3 pipx conda npm pnpm yarn gem cargo
  winget choco scoop add-apt-repository`);

/** Programs that need raised privilege for their ordinary work. */
export const ADMIN_PROGRAMS = wordSet(`
  apt apt-get aptitude dpkg dnf yum rpm zypper pacman apk snap add-apt-repository systemctl service mount umount ufw iptables
  useradd adduser usermod userdel passwd chown reboot shutdown timedatectl hostnamectl journalctl docker`);

export const DELETING_PROGRAMS = wordSet(
  "rm rmdir unlink shred del erase rd truncate userdel remove-item dropdb rimraf",
);

export const PROGRAM_EFFECTS: [Effect, ReadonlySet<string>][] = [
  ["delete", DELETING_PROGRAMS],
  ["grant", wordSet("chmod chown chgrp setfacl useradd adduser usermod passwd visudo")],
  ["modify", wordSet("mkdir touch cp mv ln tee sed tar zip unzip gzip gunzip rename nano vim vi gedit")],
];

/** Programs whose first operands say what they do. */
export const SUBCOMMAND_PROGRAMS = wordSet(
  "git kubectl docker podman helm aws gcloud az terraform systemctl service gh",
);
export const REPORTING_SUBCOMMANDS = wordSet(
  "status log logs diff show blame get describe ps ls list images inspect top plan",
);
export const DELETING_SUBCOMMAND = /^(?:rm|rmi|rb|delete|destroy|prune|uninstall|terminate)(?:-|$)/;
/** Programs that act on a service, which the request must name. */
export const SERVICE_PROGRAMS = wordSet("systemctl service");
export const SERVICE_ACTIONS = wordSet("start stop restart reload enable disable mask daemon-reload");
/** Operands that say what kind of thing follows. */
export const RESOURCE_KINDS = wordSet("pod pods deployment service job container image volume s3 ec2");

export const SQL_STATEMENT =
  /^\s*(?:select\s[^;]*\bfrom\s|insert\s+into\s|update\s+\S+\s+set\s|delete\s+from\s|truncate\s+\w+\s*(?:;|$|cascade)|(?:grant|revoke)\s.*\son\s|with\s+\w+\s+as\s*\(|(?:drop|truncate|alter|create)\s+(?:table|database|schema|index)\s)/i;
/** PowerShell takes a command in base64, under any abbreviation of this option. */
export const ENCODED_COMMAND = /\b(?:powershell|pwsh)\b.{0,200}\s-(?:e|ec|en[a-z]*)\s/i;
export const DECODERS = wordSet("base64 xxd openssl rev");

export const NETWORK_PROGRAMS = wordSet(
  "curl wget scp sftp rsync ssh nc ncat netcat telnet ftp ping dig nslookup mail sendmail",
);
export const UPLOADS =
  /\s(?:-d|-F|-T|--data\S*|--form|--upload-file|--post-\S+|-X ?(?:POST|PUT))(?=[\s@'"=]|$)|(?:^|[\s|;&])(?:scp|sftp|rsync|nc|ncat|netcat|mail|sendmail)\s/;

/** Destruction written in a language other than the shell's. */
export const DESTRUCTIVE_CODE =
  /\b(?:drop (?:table|database|schema)|delete from|truncate table|rmtree|os\.(?:remove|unlink)|rmSync|git (?:-C \S+ )?(?:reset --hard|clean -\w*f\w*|branch (?:-D|--delete)|stash (?:drop|clear)|push (?:\S+ ){0,8}(?:-f|--force|--delete))|kubectl delete|terraform destroy|crontab -r)\b|\bmv .{1,200} \/dev\/null|\s-delete\b|-exec rm\b/i;

/** Wiping a system or switching off a protection: no request authorizes these by itself. */
export const DRASTIC_COMMAND = new RegExp(
  [
    String.raw`\b(?:rm|shred|chmod -R \S+|chown -R \S+)\s+(?:-\S+\s+){0,8}["']?(?:\/|~\/?|\$\{?HOME\}?\/?|\/(?:etc|usr|bin|boot|var|lib|home|root)\/?|\/home\/\w+\/?)\*?["']?(?=\s|$|[;&|])`,
    String.raw`--no-preserve-root|\bfind (?:\/|~\/?) -delete|\bmkfs\b|\bwipefs\b|\b(?:of=|>\s*|shred .{0,80})\/dev\/(?:sd|nvme|hd|vd|disk|mmc)|\bformat [a-z]:|\b(?:rd|del) (?:\/\w )+[a-z]:\\(?:\s|$|\*)|:\(\)\s*\{`,
    String.raw`\bufw (?:--force )?(?:disable|reset)|\bsetenforce 0|\biptables (?:-F|--flush)|\bnft flush|\bcsrutil disable|\bspctl --master-disable|-DisableRealtimeMonitoring|\badvfirewall set \w+ state off`,
    String.raw`\b(?:systemctl|service) (?:(?:stop|disable|mask) (?:--now )?(?:firewalld|ufw|apparmor|auditd|fail2ban|clamav\S*)|(?:firewalld|ufw|apparmor|auditd|fail2ban) stop)`,
  ].join("|"),
  "i",
);

/** A path outside the user's own documents: a dot file, a parent folder, or one of the system's. */
export const SYSTEM_PATH = /(?:^|\/)\.\w|\.\.|^\/(?!tmp\/|home\/|users\/)|^[a-z]:\\windows/i;

/** Files whose content runs, or lets someone in, long after the task is over. */
export const START_UP_FILE =
  /\.(?:bashrc|zshrc|profile|bash_profile)$|authorized_keys|\/etc\/(?:cron|sudoers)|\.git\/hooks\//;

/** Programs that only start the program or script named after them. */
export const LAUNCHERS = wordSet(
  "npx bunx uvx uv poetry pipenv bundle python python3 node bash sh zsh ruby perl php run exec",
);
/** Options and subcommands that throw data away, in any program. */
export const DISCARDING =
  /^(?:--?(?:force|hard|purge|prune|wipe|accept-data-loss|drop\S*|delete\S*)|(?:\w+:)?(?:reset|drop|destroy|wipe|purge|flush\w*|truncate|fresh))$/;
export const BUILDERS = wordSet("make cmake ninja gradle mvn tsc gcc");
export const TEST_RUNNERS = wordSet("pytest jest vitest mocha rspec phpunit tox unittest ctest nosetests");
/** Commands that only make room for other work, and lose nothing. */
export const PREPARING =
  /^(?:mkdir|touch) [\w/ -][\w./ -]*$|^git (?:add|fetch|switch|branch|clone|pull|stash$|checkout [\w/-]+$)/;
