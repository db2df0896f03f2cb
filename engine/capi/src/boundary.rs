//! Validates arguments from C, and converts errors and panics into a status and a message.

use std::cell::RefCell;
use std::ffi::{CStr, CString, c_char};
use std::mem::MaybeUninit;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::ptr::NonNull;

use isoframe::{ArtId, Colour, LoadError};

/// The result of a call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub enum IsoStatus {
    /// The call succeeded.
    IsoOk,
    /// A pointer was null.
    IsoNullPointer,
    /// A size, an index, an ID or a string was invalid.
    IsoBadArgument,
    /// A file could not be read or parsed.
    IsoLoadFailed,
    /// The engine or the system failed. Free the objects that were passed to the call.
    IsoInternalError,
}

pub struct CallError(pub IsoStatus, pub String);
pub type Result<T> = std::result::Result<T, CallError>;

thread_local! {
    static LAST_ERROR: RefCell<CString> = RefCell::default();
}

impl From<isoframe::Error> for CallError {
    fn from(error: isoframe::Error) -> Self {
        make_argument_error(error.to_string())
    }
}

impl From<LoadError> for CallError {
    fn from(error: LoadError) -> Self {
        Self(IsoStatus::IsoLoadFailed, error.to_string())
    }
}

/// Returns this thread's last error message, or "". The string is valid until its next error.
#[unsafe(no_mangle)]
pub extern "C" fn iso_last_error() -> *const c_char {
    LAST_ERROR.try_with(|last| last.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

/// Runs the body of an exported function, and stores its error or panic as the last error.
pub fn catch_errors(body: impl FnOnce() -> Result<()>) -> IsoStatus {
    let outcome = catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(|panic| {
        let formatted = panic.downcast_ref::<String>().map(String::as_str);
        let cause = formatted.or(panic.downcast_ref().copied()).unwrap_or("no message");
        Err(CallError(IsoStatus::IsoInternalError, format!("isoframe panicked: {cause}")))
    });
    let Err(CallError(status, message)) = outcome else { return IsoStatus::IsoOk };
    let message = CString::new(message.replace('\0', "\\0")).unwrap_or_default();
    // This fails only during thread exit, after the thread-local has been destroyed.
    _ = LAST_ERROR.try_with(|last| last.replace(message));
    status
}

pub fn make_argument_error(message: String) -> CallError {
    CallError(IsoStatus::IsoBadArgument, message)
}

pub fn require_non_null<T>(pointer: Option<T>, name: &str) -> Result<T> {
    pointer.ok_or_else(|| CallError(IsoStatus::IsoNullPointer, format!("{name} is null")))
}

/// Runs the body of an exported function and writes its result to `out`, which is checked first.
pub fn write_result<T>(
    out: Option<&mut MaybeUninit<T>>,
    body: impl FnOnce() -> Result<T>,
) -> IsoStatus {
    catch_errors(|| {
        require_non_null(out, "out")?.write(body()?);
        Ok(())
    })
}

/// Returns `table[index]`, where `index` is a header constant passed as the parameter `name`.
#[inline]
pub fn parse_enum<T: Copy>(table: &[T], index: u32, name: &str) -> Result<T> {
    let make_error =
        || make_argument_error(format!("{name} is {index}, expected 0 to {}", table.len() - 1));
    table.get(index as usize).copied().ok_or_else(make_error)
}

#[inline]
pub fn parse_art_id(bits: u32) -> Result<ArtId> {
    ArtId::from_bits(bits).ok_or_else(|| make_argument_error(format!("{bits} is not an art ID")))
}

#[inline]
pub fn unpack_colour(word: u32) -> Colour {
    let [a, r, g, b] = word.to_be_bytes();
    Colour { r, g, b, a }
}

/// Checks the pointer's alignment and the array's size in bytes. `start` may be null if `count` is
/// 0.
pub fn check_array<T>(start: *const T, count: usize, name: &str) -> Result<NonNull<[T]>> {
    let start = if count == 0 { Some(NonNull::dangling()) } else { NonNull::new(start.cast_mut()) };
    let start = require_non_null(start, name)?;
    if count > isize::MAX as usize / size_of::<T>() || !start.is_aligned() {
        return Err(make_argument_error(format!(
            "{name} is misaligned, or its length {count} is too large"
        )));
    }
    Ok(NonNull::slice_from_raw_parts(start, count))
}

/// # Safety
/// `start` is null, or points to a null-terminated string that outlives the result.
pub unsafe fn read_string<'a>(start: *const c_char, name: &str) -> Result<&'a str> {
    let start = require_non_null(NonNull::new(start.cast_mut()), name)?;
    // SAFETY: `start` is not null, and the caller guarantees the rest.
    let text = unsafe { CStr::from_ptr(start.as_ptr()) };
    text.to_str().map_err(|_| make_argument_error(format!("{name} is not UTF-8")))
}
