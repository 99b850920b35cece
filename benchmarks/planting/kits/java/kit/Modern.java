package kit;

/** What the fixes import. */
public class Modern {
    public static int twice(int x) { return x * 2; }
    public static int clean(int x) { return x; }
}
