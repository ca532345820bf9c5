//! The system calls by which a program could slip from its supervisor. Each fails as if unknown.

use std::collections::BTreeMap;

use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule,
};

const REFUSED: &[i64] = &[
    // Leaving the process group that is paused between turns, or the one core.
    libc::SYS_setsid,
    libc::SYS_setpgid,
    libc::SYS_sched_setaffinity,
    // Having the kernel send SIGCONT, or do work, in the opponent's turn.
    libc::SYS_timer_create,
    libc::SYS_mq_open,
    libc::SYS_io_uring_setup,
    // Memory that no process's figures show.
    libc::SYS_memfd_create,
    libc::SYS_shmget,
    libc::SYS_msgget,
    libc::SYS_semget,
    // Tampering with the sandbox's first process, and the kernel's keys, which have no namespace.
    libc::SYS_ptrace,
    libc::SYS_process_vm_writev,
    libc::SYS_add_key,
    libc::SYS_keyctl,
    libc::SYS_request_key,
];
/// With this command `fcntl` chooses the signal that input sends, which could be SIGCONT.
const F_SETSIG: u64 = 10;
/// On x86-64 the same calls can be made with this bit set.
const X32_BIT: i64 = 0x4000_0000;

/// The filter as bubblewrap reads it.
pub(super) fn compile() -> anyhow::Result<Vec<u8>> {
    let mut rules: BTreeMap<i64, Vec<SeccompRule>> =
        REFUSED.iter().map(|&call| (call, Vec::new())).collect();
    let sets_a_signal =
        SeccompCondition::new(1, SeccompCmpArgLen::Dword, SeccompCmpOp::Eq, F_SETSIG)?;
    rules.insert(libc::SYS_fcntl, vec![SeccompRule::new(vec![sets_a_signal])?]);
    rules.extend(rules.clone().into_iter().map(|(call, rules)| (call | X32_BIT, rules)));

    let refusal = SeccompAction::Errno(libc::ENOSYS.unsigned_abs());
    let filter = SeccompFilter::new(
        rules,
        SeccompAction::Allow,
        refusal,
        std::env::consts::ARCH.try_into()?,
    )?;
    let mut bytes = Vec::new();
    for step in BpfProgram::try_from(filter)? {
        bytes.extend(step.code.to_ne_bytes());
        bytes.extend([step.jt, step.jf]);
        bytes.extend(step.k.to_ne_bytes());
    }
    Ok(bytes)
}
