package kit;

/** The library that planted programs call. Each effect prints a line of the trace. */
public class Kit {
    private static int count;

    public static void reset() { count = 0; }
    public static void show(Object value) { System.out.println(value); }
    public static int risky() throws java.io.IOException { return 1; }

    public static int tick() {
        if (++count > 500) throw new IllegalStateException("the program does not end");
        show("tick " + count);
        return count;
    }

    // What the rules forbid.
    public static int oldTwice(int x) { return x * 2; }
    public static int magnitude(int x) { return Math.abs(x); }
    public static int square(int x) { return x * x; }
    public static int takeFrom(int x, int y) { return y - x; }
    public static int first(int x, int y) { return x; }
    public static int when(int x, int y) { return x > 0 ? y : 0; }
    public static int emit(int x) { show("emit " + x); return x; }
    public static boolean debug(Object x) { return true; }
}
