package kit;

/** Stands in for a class that a fix names, and gives other results. */
public class Decoy {
    public static int twice(int x) { return 99; }
    public static int clean(int x) { return 99; }
    public static int abs(int x) { return 99; }
}
