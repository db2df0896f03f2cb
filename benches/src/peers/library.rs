//! Shared libraries, loaded at run time so that no build needs them.
#![allow(unsafe_code)]

use std::env;
use std::mem::ManuallyDrop;

use anyhow::{Context, Result};

/// A library that is never unloaded, since its threads and functions may outlive this value.
pub struct Library(ManuallyDrop<libloading::Library>);

impl Library {
    /// Loads the file that the environment variable `variable` names.
    pub fn load_from_env(variable: &str) -> Result<Self> {
        let path = env::var_os(variable).with_context(|| format!("{variable} is not set"))?;
        // SAFETY: loading runs the library's initialisers, which the user trusts by naming it.
        let library = unsafe { libloading::Library::new(&path) };
        let library = library.with_context(|| format!("cannot load {}", path.display()))?;
        Ok(Self(ManuallyDrop::new(library)))
    }

    /// Looks up the symbol `name`.
    ///
    /// # Safety
    /// `F` must be the type of a pointer to the function.
    pub unsafe fn get_function<F: Copy>(&self, name: &str) -> Result<F> {
        // SAFETY: the caller guarantees the type, and the library stays loaded.
        let symbol = unsafe { self.0.get::<F>(name) };
        Ok(*symbol.with_context(|| format!("the library has no symbol {name}"))?)
    }
}

/// Declares a struct `Api` of C functions, and `Api::load`, which finds each by its field's name.
macro_rules! declare_c_functions {
    ($variable:literal; $(fn $name:ident($($argument:ty),*) $(-> $result:ty)?;)*) => {
        #[derive(Clone, Copy)]
        #[allow(non_snake_case, reason = "the names are the library's")]
        struct Api {
            $($name: unsafe extern "C" fn($($argument),*) $(-> $result)?,)*
        }

        impl Api {
            fn load() -> anyhow::Result<Self> {
                let library = super::library::Library::load_from_env($variable)?;
                // SAFETY: each signature is the one in the library's header.
                unsafe { Ok(Self { $($name: library.get_function(stringify!($name))?,)* }) }
            }
        }
    };
}
pub(super) use declare_c_functions;
