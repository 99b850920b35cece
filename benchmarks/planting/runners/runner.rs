// Runs the named programs, and prints each one's trace under its name. The judge appends the list of programs.
mod kit;
mod modern;

fn main() {
    for name in std::env::args().skip(1) {
        println!("\x1e{name}");
        kit::reset();
        PROGRAMS.iter().find(|program| program.0 == name).unwrap().1();
    }
}
