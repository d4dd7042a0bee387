#!/bin/bash
# one_node_slurm.sh COMMAND...: runs the command beside a SLURM of one node, and then stops that.
#
# Start it in a network namespace of its own: unshare --net, and without root add --map-current-user
# --keep-caps. --map-root-user will not do: as root, slurmctld must call setgroups, which is denied there.
# Its partitions are main and fast, and its node has the feature zen.
set -euo pipefail
export PATH=$PATH:/usr/sbin:/sbin
home=$(mktemp --directory /tmp/sigbench-slurm.XXXXXX)
daemons=()
# shellcheck disable=SC2329  # The trap calls it.
stop() {
    scancel --me 2>/dev/null || true
    kill "${daemons[@]}" 2>/dev/null || true
    wait
    rm -rf "$home"
}
trap stop EXIT

[ "$(ip -oneline link show up | wc -l)" = 0 ] || {
    echo "this must run in a new network namespace" >&2
    exit 3
}
ip link set lo up
# getaddrinfo finds nothing on a machine whose only address is 127.0.0.1.
ip address add 127.0.0.2/8 dev lo

chmod 755 "$home"
mkdir "$home/state" "$home/spool" "$home/bin"
export SLURM_CONF=$home/slurm.conf
cat >"$SLURM_CONF" <<END
ClusterName=sigbench
SlurmctldHost=$(hostname --short)(127.0.0.1)
SlurmUser=$(id --user --name)
SlurmdUser=$(id --user --name)
AuthInfo=socket=$home/munge.socket
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MailProg=/bin/true
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
SchedulerParameters=sched_interval=1,batch_sched_delay=0
StateSaveLocation=$home/state
SlurmdSpoolDir=$home/spool
SlurmctldPidFile=$home/slurmctld.pid
SlurmdPidFile=$home/slurmd.pid
SlurmctldLogFile=$home/slurmctld.log
SlurmdLogFile=$home/slurmd.log
JobCompType=jobcomp/filetxt
JobCompLoc=$home/jobs
NodeName=node NodeHostname=$(hostname --short) NodeAddr=127.0.0.1 CPUs=$(nproc) RealMemory=4000 Features=zen
PartitionName=main Nodes=node Default=YES
PartitionName=fast Nodes=node
END
# Snakemake's job steps drop SLURM_CONF, which a real cluster does not need.
printf '#!/bin/sh\nSLURM_CONF=%s exec %s "$@"\n' "$SLURM_CONF" "$(command -v srun)" >"$home/bin/srun"
chmod +x "$home/bin/srun"
export PATH=$home/bin:$PATH

(umask 077 && head -c 128 /dev/urandom >"$home/munge.key")
munged --foreground --force --key-file="$home/munge.key" --socket="$home/munge.socket" \
    --pid-file="$home/munge.pid" --seed-file="$home/munge.seed" >"$home/munge.log" 2>&1 &
daemons+=($!)
for _ in $(seq 50); do [ -S "$home/munge.socket" ] || sleep 0.1; done
slurmctld -D >/dev/null 2>&1 &
daemons+=($!)
slurmd -D -N node >/dev/null 2>&1 &
daemons+=($!)
for _ in $(seq 30); do
    [ "$(sinfo --noheader --format=%t 2>/dev/null)" = idle ] && break
    sleep 1
done
[ "$(sinfo --noheader --format=%t)" = idle ] || {
    tail "$home"/*.log >&2
    exit 3
}

status=0
"$@" || status=$?
# For the tests: what each job asked for, and how it ended.
scontrol --oneliner show job >"${JOB_LIST:-/dev/null}"
exit $status
