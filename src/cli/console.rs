//! The console that Windows opens for a program that is started by a double click.
#![expect(unsafe_code, reason = "the standard library has no word for consoles")]

use std::io::{self, IsTerminal, Write};

use windows_sys::Win32::System::Console::GetConsoleProcessList;

/// Whether it was opened for this program alone, and so closes with it. A shell's console is the shell's too.
fn is_ours_alone() -> bool {
    let mut processes = [0; 2];
    // SAFETY: the buffer has the length that is given.
    unsafe { GetConsoleProcessList(processes.as_mut_ptr(), processes.len() as u32) == 1 }
}

/// The game has a window of its own from here on.
#[cfg(feature = "window")]
pub(super) fn close() {
    if is_ours_alone() {
        // SAFETY: it takes no argument, and the standard streams ignore what is written to them afterwards.
        unsafe { windows_sys::Win32::System::Console::FreeConsole() };
    }
}

/// So that an error can be read before its console closes.
pub(super) fn hold_open() {
    if io::stdin().is_terminal() && io::stderr().is_terminal() && is_ours_alone() {
        _ = writeln!(io::stderr(), "Press Enter to close this window.");
        _ = io::stdin().read_line(&mut String::new());
    }
}
